/* From a cell to a value. The expected seconds come from GDateTime, which shares no code with
 * date.c. */

#include "support/reading.h"
#include "table/reading.h"

#include <math.h>

typedef struct
{
  const char *text;
  const char *iso; /* with the date 1970-01-01 for a time alone; NULL if it is neither */
  TsDateOrder order;
} Spelled;

static const Spelled dates[] = {
  { "2024-03-05", "2024-03-05T00:00:00" },
  { "2024/3/5 8:07", "2024-03-05T08:07:00" },
  { "2024.03.05", "2024-03-05T00:00:00" },
  { "2024-03-05T18:30:15.5Z", "2024-03-05T18:30:15.5" },
  { "2024-03-05 18:30:15+08:00", "2024-03-05T18:30:15" },
  { "2024-03-05 18:30:15 -0500 EST", "2024-03-05T18:30:15" },
  { "20240305", "2024-03-05T00:00:00" },
  { "20240305T183015Z", "2024-03-05T18:30:15" },
  { "20240305183015", "2024-03-05T18:30:15" },
  { "2024-03", "2024-03-01T00:00:00" },
  { "03/2024", "2024-03-01T00:00:00" },
  { "2024Q3", "2024-07-01T00:00:00" },
  { "Q3 2024", "2024-07-01T00:00:00" },
  { "5/3/24", "2024-03-05T00:00:00", TS_DATE_ORDER_DMY },
  { "5/3/69", "1969-05-03T00:00:00", TS_DATE_ORDER_MDY },
  { "24/03/05", "2024-03-05T00:00:00", TS_DATE_ORDER_YMD },
  { "05.03.2024 18.00.00", "2024-03-05T18:00:00", TS_DATE_ORDER_DMY },
  { "3/5/2024 12:05:00 AM", "2024-03-05T00:05:00", TS_DATE_ORDER_MDY },
  { "3/5/2024, 12:05\u202fPM", "2024-03-05T12:05:00", TS_DATE_ORDER_MDY },
  { "5 March 2024", "2024-03-05T00:00:00" },
  { "05-Mar-24", "2024-03-05T00:00:00" },
  { "05MAR2024:18:30:00", "2024-03-05T18:30:00" },
  { "Sept. 5th, 2024 at 6 p.m.", "2024-09-05T18:00:00" },
  { "Tue, 05 Mar 2024 18:30:00 GMT", "2024-03-05T18:30:00" },
  { "Tue Mar 05 18:30:00 CST 2024", "2024-03-05T18:30:00" },
  { "Tuesday, March 5, 2024", "2024-03-05T00:00:00" },
  { "Mar-24", "2024-03-01T00:00:00" },
  { "2024年3月5日", "2024-03-05T00:00:00" },
  { "2024 年 3 月 5 日", "2024-03-05T00:00:00" },
  { "2024年3月", "2024-03-01T00:00:00" },
  { "2024年3月5日 星期二 下午6点30分", "2024-03-05T18:30:00" },
  { "２０２４／３／５", "2024-03-05T00:00:00" },
  { "18:30", "1970-01-01T18:30:00" },
  { "18：30", "1970-01-01T18:30:00" },
  { "18h30", "1970-01-01T18:30:00" },
  { "6:30pm", "1970-01-01T18:30:00" },
  { "上午 6:30:05", "1970-01-01T06:30:05" },
  { "2023-02-29" },
  { "2024-13-01" },
  { "5/3/24" },
  { "1.2.10", NULL, TS_DATE_ORDER_DMY },
  { "10-19" },
  { "18.30" },
  { "25:00" },
  { "09:00-11:00" },
  { "May" },
  { "12 mm" },
  { "" },
};

static void
test_dates (void)
{
  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();

  for (const Spelled *date = dates; date < dates + G_N_ELEMENTS (dates); date++)
    {
      g_autoptr (GDateTime) time =
          date->iso != NULL ? g_date_time_new_from_iso8601 (date->iso, utc) : NULL;
      TsMoment moment;
      gboolean found = ts_date_parse (date->text, date->order, FALSE, &moment);

      g_assert_cmpstr (found == (time != NULL) ? NULL : date->text, ==, NULL);
      if (found)
        g_assert_cmpfloat (moment.seconds, ==,
                           g_date_time_to_unix (time) + g_date_time_get_microsecond (time) / 1e6);
    }
}

static void
test_random_dates (void)
{
  static const char *const formats[] = { "%F %T", "%d/%m/%Y %I:%M:%S %p", "%a, %e %b %Y %T +0000",
                                         "%Y年%m月%d日 %H时%M分%S秒", "%B %-d, %Y %H.%M.%S" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  const TsReading reading = { .has_dates = TRUE, .has_times = TRUE, .order = TS_DATE_ORDER_DMY };

  for (gsize i = 0; i < 5000; i++)
    {
      gint64 seconds = (gint64) g_rand_double_range (random, -1e10, 1e10);
      g_autoptr (GDateTime) time = g_date_time_new_from_unix_utc (seconds);
      g_autofree char *written = g_date_time_format (time, formats[i % G_N_ELEMENTS (formats)]);
      g_autofree char *text = g_utf8_normalize (written, -1, G_NORMALIZE_NFKC);
      g_autofree char *ours = ts_reading_format (&reading, seconds, 6);

      g_assert_cmpfloat (ts_reading_parse (&reading, text), ==, seconds);
      g_assert_cmpfloat (ts_reading_parse (&reading, ours), ==, seconds);
    }
}

static void
test_quantities (void)
{
  static const struct
  {
    const char *text, *unit;
    double value;
  } cases[] = {
    { "39.1 mm", "mm", 39.1 },  { "3.5cm", "mm", 35 },     { "-2 °C", "°C", -2 },
    { "−2℃", "°C", -2 },        { "1,5 kg", "g", 1500 },   { "1,500 g", "kg", 1.5 },
    { "3斤", "千克", 1.5 },     { "89㎡", "平米", 89 },    { "135万", "", 1350000 },
    { "1.1万元", "元", 11000 }, { "2.5亿", "元", 2.5e8 },  { "1.2K", "", 1200 },
    { "$1.2M", "$", 1200000 },  { "USD 12", "$", 12 },     { "3 million", "", 3e6 },
    { "<0.4", "", 0.4 },        { "≥ 5 mg/L", "mg/L", 5 }, { "＜0.4", "", 0.4 },
    { "<5%", "", 0.05 },        { "10万+", "", 1e5 },      { "1e-3 s", "ms", 1 },
    { "2 Rooms", "room", 2 },   { "300 K", "K", 300 },     { "5 kg", "mm", NAN },
    { "5 MW", "mW", NAN },      { "5 mW", "kW", NAN },     { "€12", "$", NAN },
    { "5 kg", "", NAN },        { "10-19", "", NAN },      { "A12", "", NAN },
    { "5 °F", "°C", NAN },      { "1h30min", "min", NAN }, { "8 Mb", "MB", NAN },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TsReading reading = { TS_RULES_2, '.', .has_quantities = TRUE };
      double value;

      g_strlcpy (reading.unit, cases[i].unit, TS_UNIT_SIZE);
      value = ts_reading_parse (&reading, cases[i].text);
      if (isnan (cases[i].value) ? !isnan (value) : !(fabs (value - cases[i].value) < 1e-9))
        g_test_fail_printf ("%s in “%s” gave %g", cases[i].text, cases[i].unit, value);
    }
}

static void
test_typed (void)
{
  const TsReading reading = { TS_RULES_2, ',', .has_quantities = TRUE, "mm", { -999 }, 1 };
  double value;

  g_assert_true (ts_reading_parse_typed (&reading, "1.234", &value) && value == 1234);
  g_assert_true (ts_reading_parse_typed (&reading, "1.5", &value) && value == 1.5);
  g_assert_true (ts_reading_parse_typed (&reading, "1,234 mm", &value) && value == 1.234);
  for (const char *mark = "\0.", *end = mark + 2; mark < end; mark++)
    {
      const TsReading plain = { TS_RULES_2, *mark };

      g_assert_true (ts_reading_parse_typed (&plain, "2,500", &value) && value == 2500);
      g_assert_true (ts_reading_parse_typed (&plain, "2.500", &value) && value == 2.5);
      g_assert_true (ts_reading_parse_typed (&plain, "28,5", &value) && value == 28.5);
      g_assert_true (ts_reading_parse_typed (&plain, "$1,234.5", &value) && value == 1234.5);
    }
  g_assert_true (ts_reading_parse_typed (&reading, "4 cm", &value) && value == 40);
  g_assert_true (ts_reading_parse_typed (&reading, "-999", &value) && isnan (value));
  g_assert_false (ts_reading_parse_typed (&reading, "4 kg", &value));
  g_assert_false (ts_reading_parse_typed (&(TsReading){ 0 }, "4 cm", &value));
}

static void
test_json (void)
{
  static const char *const texts[] = {
    "{\"rules\":2,\"decimal\":\",\",\"unit\":\"元\",\"codes\":[-200.0,9999.0],\"quantities\":true}",
    "{\"rules\":2,\"order\":\"mdy\",\"dates\":true,\"times\":false}",
    "{\"rules\":2,\"spellings\":true}",
  };
  static const char *const faulty[] = {
    "{\"rules\":3}",
    "{\"rules\":2,\"decimal\":\"x\"}",
    "{\"rules\":2,\"order\":\"dym\"}",
    "{\"rules\":2,\"codes\":[1,2,3,4,5]}",
    "{\"rules\":2,\"codes\":[\"a\"]}",
    "[]",
  };
  TsReading reading;

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (json_t) json = json_loads (texts[i], 0, NULL);
      g_autoptr (json_t) again = NULL;

      g_assert_true (ts_reading_from_json (&reading, json));
      again = ts_reading_to_json (&reading);
      g_assert_true (json_equal (json, again));
    }
  for (gsize i = 0; i < G_N_ELEMENTS (faulty); i++)
    {
      g_autoptr (json_t) json = json_loads (faulty[i], 0, NULL);

      g_assert_false (ts_reading_from_json (&reading, json));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/values/dates", test_dates);
  g_test_add_func ("/values/random-dates", test_random_dates);
  g_test_add_func ("/values/quantities", test_quantities);
  g_test_add_func ("/values/typed", test_typed);
  g_test_add_func ("/values/json", test_json);
  return g_test_run ();
}
