// Package checkpoint records what each turn does to a project's files, and undoes it.
//
// A [Store] holds a copy of the project, by content, in the data folder. Each time
// that a turn begins or ends it brings the copy up to date, and credits what differs
// to the turns that were running. So an earlier version is kept only for as long as
// some turn's changes need it.
//
// It never follows a link, and never looks inside a git folder.
package checkpoint

//go:generate go run github.com/interlock/interlock/locales/generate
