// Package dom holds what a component needs of the browser and go-app does not
// give it. The suite's views are drawn with it, and yours can be.
//
//   - [Background] runs blocking work for a controller.
//   - [Listen] and [Capture] run inside the event. Each returns its undo, for
//     [Effects] to collect.
//   - [When] and [Slot] keep a child's place, so that its siblings stay mounted.
//   - [Text] survives page translation, and [Flag] survives prerendering.
//   - [IgnoreRestOfGesture] keeps a double click from answering what it opened.
//   - [ReturnFocus] keeps the focus from falling to the page when something closes.
//   - [Rows] is a window onto a long list.
//
// It imports no bundle. Those draw most elements with app.Elem, not app.Button
// and its kin: each typed element adds its own method tables to the wasm.
package dom
