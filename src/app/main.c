#include "app/application.h"
#include "base/startup.h"

int
main (int argc, char **argv)
{
  g_autoptr (TsApplication) application = NULL;

  ts_startup ();
  application = ts_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
