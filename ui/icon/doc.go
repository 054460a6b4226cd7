// Package icon draws the suite's icons as inline SVG, in the colour of the text.
//
// An [Icon] is one path, stroked on a 16-unit grid, so a constant of your own
// matches the rest. It is written into the page unescaped: never make one from
// input. Icons are hidden from screen readers, so name the control that holds one.
//
// They need primitives.Styles. The package imports no bundle.
package icon
