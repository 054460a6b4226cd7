// Package primitives is a dialog, a confirmation for dangerous actions, a menu,
// radios and buttons, for any go-app program.
//
// Add [Styles] to your app.Handler's Libraries. To put an action behind a
// warning and a ticked box, keep a [Gate] in your component, open it with the
// action, and draw a [RiskConfirmation] bound to it. To choose among safe and
// gated things, keep a [Picker], which holds a Gate.
//
// Components are controlled: exported fields are inputs, and a callback asks the
// owner for a change. All wording but Cancel and Close comes from the owner. The
// package needs no host and imports no other bundle.
package primitives

//go:generate go run github.com/interlock/interlock/locales/generate
