<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/thetascope/Thetascope/lessons">
    <file>approximation.lesson</file>
    <file>backpropagation.lesson</file>
    <file>bias-variance.lesson</file>
    <file>depth.lesson</file>
    <file>digits.lesson</file>
    <file>gradient-check.lesson</file>
    <file>neuron.lesson</file>
    <file>optimizers.lesson</file>
    <file>overfitting.lesson</file>
    <file>rate.lesson</file>
    <file>xor.lesson</file>
    <file>zeros.lesson</file>
  </gresource>
</gresources>
