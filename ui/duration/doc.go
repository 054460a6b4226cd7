// Package duration is the control that chooses how long a preset stays in force.
// The chip and the /permission popup both put it in their gate.
//
// It needs only primitives.Styles, and imports no bundle but primitives.
package duration

//go:generate go run github.com/interlock/interlock/locales/generate
