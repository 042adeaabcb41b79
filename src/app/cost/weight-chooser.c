#include "app/cost/weight-chooser.h"

#include "app/widgets/widget.h"

#include <glib/gi18n.h>

enum
{
  LAYER,
  UNIT,
  INPUT,
  N_FIELDS,
};

struct _TsWeightChooser
{
  AdwBin parent_instance;

  GtkCheckButton *wanted;
  GtkSpinButton *fields[2][N_FIELDS];
  gboolean fitting;
};

G_DEFINE_FINAL_TYPE (TsWeightChooser, ts_weight_chooser, ADW_TYPE_BIN)

static int
fit_field (GtkSpinButton *field, int least, int most)
{
  gtk_spin_button_set_range (field, least, most);
  return gtk_spin_button_get_value_as_int (field);
}

static gsize
fit_weight (GtkSpinButton **fields, const TsNetwork *network)
{
  int layer = fit_field (fields[LAYER], 1, network->n_layers) - 1;
  int unit = fit_field (fields[UNIT], 1, network->sizes[layer + 1]) - 1;

  return ts_network_index (network, layer, unit,
                           fit_field (fields[INPUT], 0, network->sizes[layer]));
}

/* One weight on both axes would be no plane, so the second then takes a neighbour. The fields stay,
 * since the user may be on the way to another. */
gboolean
ts_weight_chooser_get (TsWeightChooser *self, const TsNetwork *network, gsize weights[2])
{
  self->fitting = TRUE;
  weights[0] = fit_weight (self->fields[0], network);
  weights[1] = fit_weight (self->fields[1], network);
  self->fitting = FALSE;
  if (weights[0] == weights[1])
    weights[1] = weights[0] > 0 ? weights[0] - 1 : 1;
  return gtk_check_button_get_active (self->wanted);
}

static void
on_change (TsWeightChooser *self)
{
  if (!self->fitting)
    g_signal_emit_by_name (self, "changed");
}

static void
ts_weight_chooser_class_init (TsWeightChooserClass *klass)
{
  ts_signal_new ("changed", klass, 0);
}

static GtkWidget *
create_fields (TsWeightChooser *self)
{
  const char *const axes[] = { _ ("Across"), _ ("Up") };
  const char *const names[] = { _ ("Layer"), _ ("Unit"), _ ("Input (0 is the bias)") };
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 6, NULL);

  for (int field = 0; field < N_FIELDS; field++)
    gtk_grid_attach (grid,
                     g_object_new (GTK_TYPE_LABEL, "label", names[field], "xalign", 0.0, NULL), 0,
                     field + 1, 1, 1);
  for (int axis = 0; axis < 2; axis++)
    {
      gtk_grid_attach (grid, gtk_label_new (axes[axis]), axis + 1, 0, 1, 1);
      for (int field = 0; field < N_FIELDS; field++)
        {
          GtkWidget *button = gtk_spin_button_new_with_range (1, 2, 1);
          g_autofree char *name =
              g_strdup_printf (C_ ("read-out", "%s: %s"), axes[axis], names[field]);

          self->fields[axis][field] = GTK_SPIN_BUTTON (button);
          gtk_spin_button_set_value (GTK_SPIN_BUTTON (button), field == INPUT ? axis + 1 : 1);
          ts_widget_set_spoken_name (button, name);
          gtk_grid_attach (grid, button, axis + 1, field + 1, 1, 1);
          g_signal_connect_swapped (button, "value-changed", G_CALLBACK (on_change), self);
        }
    }
  g_object_bind_property (self->wanted, "active", grid, "sensitive", G_BINDING_SYNC_CREATE);
  return GTK_WIDGET (grid);
}

static void
ts_weight_chooser_init (TsWeightChooser *self)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6));
  GtkWidget *principal =
      gtk_check_button_new_with_label (_ ("The directions in which the paths move most"));
  GtkWidget *button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "label", _ ("Axes"), "has-frame", FALSE, "popover",
                    g_object_new (GTK_TYPE_POPOVER, "child", box, NULL), NULL);

  self->wanted =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ ("Two weights"), "group", principal, NULL);
  gtk_check_button_set_active (GTK_CHECK_BUTTON (principal), TRUE);
  gtk_box_append (box, principal);
  gtk_box_append (box, GTK_WIDGET (self->wanted));
  gtk_box_append (box, create_fields (self));
  adw_bin_set_child (ADW_BIN (self), button);
  g_signal_connect_swapped (self->wanted, "toggled", G_CALLBACK (on_change), self);
}
