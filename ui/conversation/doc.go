// Package conversation is a session's own view: the [Transcript], the
// [Composer], and [PermissionSelect], the chip that switches the preset. [Chip]
// is its controller, to test on the host or to draw differently. A transcript
// draws a turn's changes with [ChangeList], and a request's with [DiffView].
//
// It never reaches a host: each component is handed the functions that it calls.
// Of the other bundles it imports duration and primitives.
package conversation

//go:generate go run github.com/interlock/interlock/locales/generate
//go:generate go run github.com/interlock/interlock/locales/generate -dir locales/changes -var changeMessages
