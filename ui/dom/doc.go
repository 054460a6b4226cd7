// Package dom holds what the components need of the browser and go-app does not
// give them: listeners that run inside the event, stable slots, text that
// survives page translation, and a window onto long lists.
//
// The views make most elements with app.Elem, not app.Button and its kin: each
// typed element that is linked adds its own method tables to the wasm.
package dom
