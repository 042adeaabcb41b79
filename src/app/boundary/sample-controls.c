#include "app/boundary/sample-controls.h"

#include "base/text.h"
#include "table/samples.h"

#include <math.h>

/* The size slider's stops. */
static const int sizes[] = { 20,  30,  50,   70,   100,  150,  200,   300,   400,   500,
                             600, 800, 1000, 2000, 3000, 5000, 10000, 30000, 100000 };

struct _TsSampleControls
{
  TsPanel parent_instance;

  GtkAdjustment *noise;
  GtkAdjustment *size;
  GtkLabel *noise_label;
  GtkLabel *size_label;
  TsDataOptions options; /* ahead of the data's own while a slider moves */
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (TsSampleControls, ts_sample_controls, TS_TYPE_PANEL)

static const TsSample *
find_sample (TsDocument *document)
{
  TsData *data = ts_document_get_data (document);
  const TsSample *sample = data != NULL ? ts_sample_find (data->source->location) : NULL;

  return sample != NULL && sample->kind == TS_SAMPLE_GENERATED ? sample : NULL;
}

static double
read_option (TsSampleControls *self, TsDataOption option, double fallback)
{
  const char *text = self->options.values[option];

  return text != NULL ? g_ascii_strtod (text, NULL) : fallback;
}

static void
show_options (TsSampleControls *self, const TsSample *sample)
{
  double noise = read_option (self, TS_DATA_OPTION_NOISE, sample->noise);
  double rows = read_option (self, TS_DATA_OPTION_ROWS, sample->rows);
  g_autofree char *noise_text = ts_text_format_number (noise, 2);
  g_autofree char *size_text = g_strdup_printf ("%'.0f", rows);
  guint stop = 0;

  while (stop + 1 < G_N_ELEMENTS (sizes) && sizes[stop] < rows)
    stop++;

  self->updating = TRUE;
  gtk_adjustment_set_value (self->noise, noise);
  gtk_adjustment_set_value (self->size, stop);
  gtk_label_set_text (self->noise_label, noise_text);
  gtk_label_set_text (self->size_label, size_text);
  self->updating = FALSE;
}

static void
on_data_changed (TsSampleControls *self)
{
  TsDocument *document = ts_panel_get_document (self);
  const TsSample *sample = find_sample (document);

  gtk_widget_set_visible (GTK_WIDGET (self), sample != NULL);
  if (sample == NULL)
    return;

  ts_data_options_copy (&self->options, &ts_document_get_data (document)->options);
  show_options (self, sample);
}

static void
on_slid (TsSampleControls *self, GtkAdjustment *slider)
{
  TsDocument *document = ts_panel_get_document (self);
  double value = gtk_adjustment_get_value (slider);
  gboolean noise = slider == self->noise;
  g_autofree char *text = ts_text_format_number (noise ? value : sizes[lround (value)], 6);

  if (self->updating || find_sample (document) == NULL)
    return;

  ts_data_options_set (&self->options, noise ? TS_DATA_OPTION_NOISE : TS_DATA_OPTION_ROWS, text,
                       NULL);
  show_options (self, find_sample (document));
  ts_document_set_data_options (document, &self->options);
}

/* Not ts_panel_follow(): hidden, it must still learn when to appear. */
static void
ts_sample_controls_attach (TsPanel *panel, TsDocument *document)
{
  g_signal_connect_object (document, "notify::data", G_CALLBACK (on_data_changed), panel,
                           G_CONNECT_SWAPPED);
  on_data_changed (TS_SAMPLE_CONTROLS (panel));
}

static void
ts_sample_controls_finalize (GObject *object)
{
  ts_data_options_clear (&TS_SAMPLE_CONTROLS (object)->options);
  G_OBJECT_CLASS (ts_sample_controls_parent_class)->finalize (object);
}

static void
ts_sample_controls_class_init (TsSampleControlsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ts_sample_controls_finalize;
  TS_PANEL_CLASS (klass)->attach = ts_sample_controls_attach;

  ts_widget_class_set_template (widget_class, "sample-controls.ui");
  gtk_widget_class_bind_template_child (widget_class, TsSampleControls, noise);
  gtk_widget_class_bind_template_child (widget_class, TsSampleControls, size);
  gtk_widget_class_bind_template_child (widget_class, TsSampleControls, noise_label);
  gtk_widget_class_bind_template_child (widget_class, TsSampleControls, size_label);
  gtk_widget_class_bind_template_callback (widget_class, on_slid);
}

static void
ts_sample_controls_init (TsSampleControls *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_adjustment_set_upper (self->size, G_N_ELEMENTS (sizes) - 1);
}
