// Package workspace is one project's folder: which folders may be one, how a
// path is kept inside it, and what in it must not be written.
//
// [Holds] is the host's one answer to whether a path lies inside a folder, and
// [Workspace.Open] its one way into a project.
package workspace

//go:generate go run github.com/interlock/interlock/locales/generate
