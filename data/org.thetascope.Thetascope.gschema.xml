<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.thetascope.Thetascope" path="/org/thetascope/Thetascope/">
    <key name="window-width" type="i">
      <default>1280</default>
      <summary>Width of the window</summary>
    </key>
    <key name="window-height" type="i">
      <default>800</default>
      <summary>Height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="show-sidebar" type="b">
      <default>true</default>
      <summary>Whether the Train page shows the settings</summary>
    </key>
    <key name="offer-lesson" type="b">
      <default>true</default>
      <summary>Whether a window that opens on the first sample offers the first lesson</summary>
    </key>
    <key name="finished-lessons" type="as">
      <default>[]</default>
      <summary>Names of the built-in lessons that have been taken to their end</summary>
    </key>
    <key name="recent-files" type="aay">
      <default>[]</default>
      <summary>Paths of the files opened last, the newest first</summary>
    </key>
    <key name="log-scale" type="b">
      <default>false</default>
      <summary>Whether the cost curve has a logarithmic axis</summary>
    </key>
    <key name="hard-regions" type="b">
      <default>false</default>
      <summary>Whether the decision boundary shows plain regions instead of confidence</summary>
    </key>
    <key name="notation" type="s">
      <choices>
        <choice value="ng"/>
        <choice value="zhou"/>
      </choices>
      <default>'ng'</default>
      <summary>Whose notation the stepper uses with the automatic recipe</summary>
    </key>
  </schema>
</schemalist>
