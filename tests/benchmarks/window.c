/* How quick the real window is: its first frame, its frames and its main loop under load, what it
 * takes from training, and what it uses when idle. Run one part with -p /window/NAME. With
 * THETASCOPE_SOAK_MINUTES set, the part "soak" follows its memory through a run that long. */

#include "app/harness.h"

#include <time.h>
#include <unistd.h>

#define ENDLESS "--epochs 2000000000 --patience 0"
#define FIRST_FRAME_OPTION "--report-first-frame"
#define LAUNCHES 5
#define PROBE_INTERVAL_MS 5
#define WATCHED_SECONDS 4

#define IMAGE_ROWS 60000
#define IMAGE_PIXELS 784
#define IMAGE_CLASSES 10

/* Durations in milliseconds. */
typedef struct
{
  GArray *frames;
  GArray *delays;
  gint64 frame_began;
  gint64 probe_due;
  GdkFrameClock *clock;
  guint probe_source;
} Watch;

static double
milliseconds_since (gint64 time)
{
  return (double) (g_get_monotonic_time () - time) / G_TIME_SPAN_MILLISECOND;
}

static int
compare_doubles (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
get_quantile (GArray *values, double share)
{
  g_assert_cmpuint (values->len, >, 0);
  g_array_sort (values, compare_doubles);
  return g_array_index (values, double, (guint) (share * (values->len - 1)));
}

static void
on_frame_begun (Watch *watch)
{
  watch->frame_began = g_get_monotonic_time ();
}

static void
on_frame_ended (Watch *watch)
{
  double duration = milliseconds_since (watch->frame_began);

  g_array_append_val (watch->frames, duration);
}

static gboolean
probe (gpointer data)
{
  Watch *watch = data;
  double delay = MAX (milliseconds_since (watch->probe_due), 0);

  g_array_append_val (watch->delays, delay);
  watch->probe_due = g_get_monotonic_time () + PROBE_INTERVAL_MS * G_TIME_SPAN_MILLISECOND;
  return G_SOURCE_CONTINUE;
}

static void
begin_watching (Watch *watch, TsWindow *window)
{
  *watch = (Watch){
    .frames = g_array_new (FALSE, FALSE, sizeof (double)),
    .delays = g_array_new (FALSE, FALSE, sizeof (double)),
    .probe_due = g_get_monotonic_time (),
    .clock = gtk_widget_get_frame_clock (GTK_WIDGET (window)),
    .probe_source = g_timeout_add (PROBE_INTERVAL_MS, probe, watch),
  };
  g_signal_connect_swapped (watch->clock, "before-paint", G_CALLBACK (on_frame_begun), watch);
  g_signal_connect_swapped (watch->clock, "after-paint", G_CALLBACK (on_frame_ended), watch);
}

static void
end_watching (Watch *watch, const char *what)
{
  g_signal_handlers_disconnect_by_data (watch->clock, watch);
  g_source_remove (watch->probe_source);
  g_print ("# %s: %u frames, median %.1f ms, 95%% within %.1f ms (goal 16)\n", what,
           watch->frames->len, get_quantile (watch->frames, 0.5),
           get_quantile (watch->frames, 0.95));
  g_print ("# %s: the main loop answers 95%% within %.1f ms (goal 35), all within %.0f ms (150)\n",
           what, get_quantile (watch->delays, 0.95), get_quantile (watch->delays, 1));
  g_array_unref (watch->frames);
  g_array_unref (watch->delays);
}

static void
raise_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

/* Without the polling of ts_test_wait_until(), which would count as the window's work. */
static void
pass_seconds (guint seconds)
{
  gboolean over = FALSE;

  g_timeout_add_once (seconds * 1000, raise_flag, &over);
  while (!over)
    g_main_context_iteration (NULL, TRUE);
}

static void
watch_training (TsWindow *window, const char *what)
{
  Watch watch;

  begin_watching (&watch, window);
  ts_test_activate (window, "train");
  pass_seconds (WATCHED_SECONDS);
  end_watching (&watch, what);
}

/* While training goes on. Each of @views, which are separated by spaces, in turn. */
static void
watch_views (TsWindow *window, const char *views, const char *network)
{
  g_auto (GStrv) names = g_strsplit (views, " ", -1);

  for (int i = 0; names[i] != NULL; i++)
    {
      g_autofree char *action = g_strconcat ("view::", names[i], NULL);
      g_autofree char *what = g_strconcat (network, ", ", names[i], NULL);
      Watch watch;

      begin_watching (&watch, window);
      ts_test_activate (window, action);
      pass_seconds (WATCHED_SECONDS);
      end_watching (&watch, what);
    }
}

/* Each class lights up its own pixels, a little more often than the rest. */
static const char *
get_images (void)
{
  static char *path;
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new (NULL);

  for (int row = 0; path == NULL && row < IMAGE_ROWS; row++)
    {
      int label = g_rand_int_range (random, 0, IMAGE_CLASSES);

      for (int pixel = 0; pixel < IMAGE_PIXELS; pixel++)
        g_string_append (text,
                         g_rand_int (random) % 16 < (pixel / 7 % IMAGE_CLASSES == label ? 5 : 3)
                             ? (const char *[]){ "64,", "128,", "255," }[(row + pixel) % 3]
                             : "0,");
      g_string_append_printf (text, "%c\n", 'a' + label);
    }
  if (path == NULL)
    path = ts_test_scratch_path ("images.csv", text->str);
  return path;
}

static void
measure_spiral (void)
{
  TsWindow *window = ts_test_open_window ("sample:spiral --hidden 16,16 --pace 60 " ENDLESS);

  pass_seconds (1);
  watch_training (window, "spiral, 16,16");
  watch_views (window, "space surface gradients rate", "spiral");
  ts_test_close_window (window);
}

static void
measure_largest (void)
{
  g_autoptr (TsSource) source = ts_source_new (get_images ());
  TsWindow *window = ts_test_open_window ("sample:xor --pace max");
  g_auto (TsOptions) options = { 0 };
  Watch watch;

  ts_options_init (&options);
  ts_settings_set (&options.settings, TS_SETTING_HIDDEN, "512,512", NULL);
  ts_settings_set (&options.settings, TS_SETTING_CANDIDATE, "0", NULL);
  ts_settings_set (&options.settings, TS_SETTING_EPOCHS, "1000", NULL);
  ts_settings_set (&options.settings, TS_SETTING_PATIENCE, "0", NULL);
  begin_watching (&watch, window);
  ts_document_open_with (ts_window_get_document (window), source, &options);
  ts_test_settle (window);
  pass_seconds (2);
  end_watching (&watch, "loading 60,000 × 785");

  watch_training (window, "training 784-512-512-10");
  watch_views (window, "space surface gradients rate", "784-512-512-10");
  ts_test_close_window (window);
}

static void
measure_units (void)
{
  TsWindow *window = ts_test_open_window ("sample:sine --hidden 512,512 --pace 60 " ENDLESS);

  ts_test_activate (window, "train");
  watch_views (window, "units", "1-512-512-1");
  ts_test_close_window (window);
}

static void
compare_speed (const char *what, const char *data, const char *settings)
{
  g_autoptr (json_t) alone = ts_test_run_cli_json ("train %s %s --json", data, settings);
  TsWindow *window = ts_test_open_window ("%s %s --pace max", data, settings);
  double seconds = ts_test_json_number (alone, "seconds.train");
  gint64 began;

  pass_seconds (2);
  began = g_get_monotonic_time ();
  ts_test_activate (window, "train");
  while (ts_document_is_playing (ts_window_get_document (window)))
    g_main_context_iteration (NULL, TRUE);

  g_print ("# %s: the window keeps %.0f%% (goal 70) of the command line's speed, at %.2f s\n", what,
           1e5 * seconds / milliseconds_since (began), seconds);
  ts_test_close_window (window);
}

static void
measure_small_speed (void)
{
  compare_speed ("spiral, 16,16", "sample:spiral", "--hidden 16,16 --epochs 20000 --patience 0");
  compare_speed ("digits, 64,64", "sample:digits", "--hidden 64,64 --epochs 1500 --patience 0");
}

static void
measure_large_speed (void)
{
  compare_speed ("784-512-512-10", get_images (),
                 "--hidden 512,512 --batch 256 --epochs 6 --patience 0");
}

static void
measure_idle (void)
{
  TsWindow *window = ts_test_open_window ("sample:moons --pace max");
  clock_t before;

  ts_test_train_window (window);
  pass_seconds (2);
  before = clock ();
  pass_seconds (2);
  g_print ("# idle: %.1f ms of processor time in 2 s\n",
           1e3 * (double) (clock () - before) / CLOCKS_PER_SEC);
  ts_test_close_window (window);
}

static double
measure_resident_megabytes (void)
{
  g_autofree char *pages = NULL;

  g_assert_true (g_file_get_contents ("/proc/self/statm", &pages, NULL, NULL));
  return g_ascii_strtod (strchr (pages, ' '), NULL) * (double) sysconf (_SC_PAGESIZE) / (1 << 20);
}

static void
measure_soak (void)
{
  const char *minutes = g_getenv ("THETASCOPE_SOAK_MINUTES");
  TsWindow *window;

  if (minutes == NULL)
    {
      g_test_skip ("THETASCOPE_SOAK_MINUTES is not set");
      return;
    }

  window = ts_test_open_window ("sample:spiral --pace 1000 " ENDLESS);
  ts_test_activate (window, "train");
  for (int minute = 1; minute <= g_ascii_strtoll (minutes, NULL, 10); minute++)
    {
      pass_seconds (60);
      g_print ("# minute %d: epoch %" G_GINT64_FORMAT ", %.1f MB resident\n", minute,
               ts_document_get_epoch (ts_window_get_document (window)),
               measure_resident_megabytes ());
    }
  ts_test_close_window (window);
}

/* In a process of its own, so that loading the libraries counts. */
static double
time_launch (void)
{
  const char *arguments[] = { "/proc/self/exe", FIRST_FRAME_OPTION, NULL };
  g_autofree char *program = g_file_read_link (arguments[0], NULL);
  g_autofree char *answer = NULL;
  gint64 began = g_get_monotonic_time ();

  arguments[0] = program;
  g_assert_true (g_spawn_sync (NULL, (char **) arguments, NULL, G_SPAWN_DEFAULT, NULL, NULL, NULL,
                               &answer, NULL, NULL));
  return (double) (g_ascii_strtoll (strrchr (answer, '@') + 1, NULL, 10) - began)
         / G_TIME_SPAN_MILLISECOND;
}

static void
measure_first_frame (void)
{
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (double));

  for (int i = 0; i < LAUNCHES; i++)
    {
      double time = time_launch ();

      g_array_append_val (times, time);
    }
  g_print ("# first frame: median %.0f ms (goal 300)\n", get_quantile (times, 0.5));
}

static gboolean
report_first_frame (GSignalInvocationHint *hint, guint n_values, const GValue *values,
                    gpointer data)
{
  g_printerr ("@%" G_GINT64_FORMAT "\n", g_get_monotonic_time ());
  _exit (0);
}

int
main (int argc, char **argv)
{
  ts_test_app_init (&argc, &argv);
  if (g_strcmp0 (argv[1], FIRST_FRAME_OPTION) == 0)
    {
      g_type_class_ref (GDK_TYPE_FRAME_CLOCK);
      g_signal_add_emission_hook (g_signal_lookup ("after-paint", GDK_TYPE_FRAME_CLOCK), 0,
                                  report_first_frame, NULL, NULL);
      ts_test_open_window ("%s", "");
    }

  g_test_add_func ("/window/first-frame", measure_first_frame);
  g_test_add_func ("/window/idle", measure_idle);
  g_test_add_func ("/window/spiral", measure_spiral);
  g_test_add_func ("/window/largest", measure_largest);
  g_test_add_func ("/window/units", measure_units);
  g_test_add_func ("/window/small-speed", measure_small_speed);
  g_test_add_func ("/window/large-speed", measure_large_speed);
  g_test_add_func ("/window/soak", measure_soak);
  return g_test_run ();
}
