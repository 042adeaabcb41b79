<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/thetascope/Thetascope">
    <file preprocess="xml-stripblanks">advice-bar.ui</file>
    <file preprocess="xml-stripblanks">answer-card.ui</file>
    <file preprocess="xml-stripblanks">boundary-options.ui</file>
    <file preprocess="xml-stripblanks">boundary-panel.ui</file>
    <file preprocess="xml-stripblanks">boundary-view.ui</file>
    <file preprocess="xml-stripblanks">column-panel.ui</file>
    <file preprocess="xml-stripblanks">column-picker.ui</file>
    <file preprocess="xml-stripblanks">cost-panel.ui</file>
    <file preprocess="xml-stripblanks">data-page.ui</file>
    <file preprocess="xml-stripblanks">evaluate-page.ui</file>
    <file preprocess="xml-stripblanks">failure-panel.ui</file>
    <file preprocess="xml-stripblanks">handout-form.ui</file>
    <file preprocess="xml-stripblanks">input-form.ui</file>
    <file preprocess="xml-stripblanks">gallery-tile.ui</file>
    <file preprocess="xml-stripblanks">gallery.ui</file>
    <file preprocess="xml-stripblanks">gtk/help-overlay.ui</file>
    <file preprocess="xml-stripblanks">layer-editor.ui</file>
    <file preprocess="xml-stripblanks">lesson-offer.ui</file>
    <file preprocess="xml-stripblanks">lesson-pane.ui</file>
    <file preprocess="xml-stripblanks">mistakes-panel.ui</file>
    <file preprocess="xml-stripblanks">network-panel.ui</file>
    <file preprocess="xml-stripblanks">pace-control.ui</file>
    <file preprocess="xml-stripblanks">picture-form.ui</file>
    <file preprocess="xml-stripblanks">plot-card.ui</file>
    <file preprocess="xml-stripblanks">predict-page.ui</file>
    <file preprocess="xml-stripblanks">predictions-panel.ui</file>
    <file preprocess="xml-stripblanks">progress.ui</file>
    <file preprocess="xml-stripblanks">row-browser.ui</file>
    <file preprocess="xml-stripblanks">row-views.ui</file>
    <file preprocess="xml-stripblanks">rows-window.ui</file>
    <file preprocess="xml-stripblanks">runs-page.ui</file>
    <file preprocess="xml-stripblanks">runs-table.ui</file>
    <file preprocess="xml-stripblanks">sample-controls.ui</file>
    <file preprocess="xml-stripblanks">score-figure.ui</file>
    <file preprocess="xml-stripblanks">score-tile.ui</file>
    <file preprocess="xml-stripblanks">search-panel.ui</file>
    <file preprocess="xml-stripblanks">sweep-panel.ui</file>
    <file preprocess="xml-stripblanks">sidebar-fold.ui</file>
    <file preprocess="xml-stripblanks">sidebar-row.ui</file>
    <file preprocess="xml-stripblanks">sidebar.ui</file>
    <file preprocess="xml-stripblanks">sketch-bar.ui</file>
    <file preprocess="xml-stripblanks">stepper-panel.ui</file>
    <file preprocess="xml-stripblanks">text-table.ui</file>
    <file preprocess="xml-stripblanks">threshold-bar.ui</file>
    <file preprocess="xml-stripblanks">train-hint.ui</file>
    <file preprocess="xml-stripblanks">train-page.ui</file>
    <file preprocess="xml-stripblanks">transport.ui</file>
    <file preprocess="xml-stripblanks">trials-panel.ui</file>
    <file preprocess="xml-stripblanks">weight-editor.ui</file>
    <file preprocess="xml-stripblanks">window.ui</file>
    <file>style.css</file>
    <file>icons/scalable/actions/ts-dice-symbolic.svg</file>
    <file>icons/scalable/actions/ts-eraser-symbolic.svg</file>
    <file>icons/scalable/actions/ts-lesson-symbolic.svg</file>
    <file>icons/scalable/actions/ts-network-symbolic.svg</file>
    <file>icons/scalable/actions/ts-predict-symbolic.svg</file>
    <file>icons/scalable/actions/ts-runs-symbolic.svg</file>
    <file>icons/scalable/actions/ts-score-symbolic.svg</file>
    <file>icons/scalable/actions/ts-sliders-symbolic.svg</file>
    <file>icons/scalable/actions/ts-table-symbolic.svg</file>
    <file>icons/scalable/apps/org.thetascope.Thetascope.svg</file>
    <file>icons/symbolic/apps/org.thetascope.Thetascope-symbolic.svg</file>
  </gresource>
</gresources>
