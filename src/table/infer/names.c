#include "table/infer/names.h"

/* The first is matched against the name itself, and the others against its words, in lower case and
 * with a space between. */
static const char *const patterns[TS_N_NAME_KINDS] = {
  [TS_NAME_IDENTIFIER] = "(?i: (^|[^a-z])(id|uuid|guid)$ | ^id[-_.\\s]"
                         "| ^(row|record|case|serial|sample|sl|sr|s)[-_.\\s]*(code\\s)?"
                         "  (id|no|num|number|names?)\\.?$"
                         "| ^(identifier|idx|nr\\.?|no\\.|\\#|unnamed:\\s0(\\.\\d)?)$"
                         "| ^(user|customer|client|patient|passenger|order|item|movie|student)id$ )"
                         "| [a-z0-9](Id|ID)$ | (编号|序号|学号|工号|編號|序號)$",
  [TS_NAME_COUNTER] =
      "^(?!x$)[a-z]{0,2}$ | \\b(index|rows?|no|num|number|obs|rank|line|key|column)\\b"
      "| 号 | 序 | 索引 | 排名 | 名次",
  [TS_NAME_MEASURE] =
      "^t$ | \\b(time|(second|minute|hour|day|week|month|quarter|year|period|step|cycle)s?"
      "|age|dose|depth|distance|height|length|weight|size|speed|temp|temperature|angle)\\b"
      "| 时 | 天 | 日 | 周 | 月 | 年 | 秒 | 分钟 | 剂量 | 度 | 距离",
  [TS_NAME_CODE] =
      "\\b(zip|zipcode|postcode|postalcode|postal|plz|pincode|fips)\\b | \\bcode$"
      "| ^(district|region|county|ward|branch|store|department)$ | ^(地区|区域|门店|部门)$"
      "| 邮编 | 郵遞區號 | (编码|代码|区号)$",
  [TS_NAME_AMOUNT] =
      "^(n|num|number\\sof|no\\sof)\\s | \\b(count|cnt|total|amount|quantity|qty|marks?|score"
      "|points|goals|age|price|cost|sales|salary|income|revenue|rent|demand|population|visits"
      "|hours|days|years|rings)\\b | (数|量|额|价|价格|分数|得分|成绩|年龄|收入|人口)$",
  [TS_NAME_CLASS] = "\\b(class|label|type|kind|category|group|cluster|species|digit|letter|code"
                    "|status|state)\\b | 类 | 标签 | 型 | 组 | 状态 | ^是否",
  [TS_NAME_TARGET] = "^(target|label)s?$ | ^target\\s(class|value|variable|label)$"
                     "| ^(class|true)\\slabel$ | ^(标签|標籤|目标|目標|目标值|目标变量|因变量)$",
  [TS_NAME_OUTCOME] =
      "^(is\\s)?(y|outcome|survived|churn|churned|exited|attrition|diagnosis|fraud"
      "|spam|sale\\sprice)$ | ^(好瓜|诊断|诊断结果|是否(违约|流失|患病|生还|存活))$",
  [TS_NAME_LIKELY_TARGET] = "^(class|species|response|result|output|digit)$"
                            "| ^(类别|類別|分类|结果)$ | ^是否",
};

static char *
split_words (const char *name)
{
  GString *words = g_string_new (NULL);

  for (const char *p = name; *p != '\0'; p++)
    {
      gboolean is_letter = g_ascii_isalnum (*p) || (guchar) *p >= 0x80;
      gboolean begins_word = p > name
                             && ((g_ascii_isupper (*p) && g_ascii_islower (p[-1]))
                                 || (g_ascii_isdigit (*p) && g_ascii_isalpha (p[-1])));

      if ((!is_letter || begins_word) && words->len > 0 && words->str[words->len - 1] != ' ')
        g_string_append_c (words, ' ');
      if (is_letter)
        g_string_append_c (words, g_ascii_tolower (*p));
    }
  return g_strchomp (g_string_free (words, FALSE));
}

gboolean
ts_name_is (const char *name, TsNameKind kind)
{
  static GRegex *regexes[TS_N_NAME_KINDS];
  g_autofree char *words = kind != TS_NAME_IDENTIFIER ? split_words (name) : NULL;

  if (g_once_init_enter (&regexes[kind]))
    g_once_init_leave (&regexes[kind], g_regex_new (patterns[kind], G_REGEX_EXTENDED, 0, NULL));
  return g_regex_match (regexes[kind], words != NULL ? words : name, 0, NULL);
}
