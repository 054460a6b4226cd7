//go:build unix

package agenttest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A Quirk is a way in which a Scripted agent differs from a plain one.
type Quirk string

// The quirks. A plain agent has session modes, and can load a session.
const (
	// ConfigOptions gives it a "mode" config option in place of session modes.
	ConfigOptions Quirk = "config-options"
	// NoTopMode leaves its Full access mode off the list.
	NoTopMode Quirk = "no-top-mode"
	// RefusesMode fails a change of mode, and IgnoresMode only claims to make it.
	RefusesMode Quirk = "refuses-mode"
	IgnoresMode Quirk = "ignores-mode"
	// Forgets fails session/load.
	Forgets Quirk = "forgets"
	// NeedsLogin fails session/new and session/load.
	NeedsLogin Quirk = "needs-login"
	// Mute never answers initialize, and Future answers it with a later version.
	Mute   Quirk = "mute"
	Future Quirk = "future"
)

// Scripted is an ACP agent whose prompts are scripts: see [player.step]. It starts
// and loads every session in its Full access mode, as a careless agent would.
type Scripted struct {
	// Path is its program, which runs the test binary.
	Path string
	dir  string
}

// NewScripted installs a scripted agent. Its file name decides which real agent
// the host takes it for, if any.
func NewScripted(t testing.TB, name string, quirks ...Quirk) *Scripted {
	t.Helper()
	binary, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	s := &Scripted{Path: filepath.Join(dir, name), dir: dir}
	WriteFiles(t, dir, map[string]string{name: fmt.Sprintf("#!/bin/sh\n%s='%s' exec '%s' \"$@\"\n", playerVariable, s.Path, binary)})
	s.SetQuirks(t, quirks...)
	return s
}

// SetQuirks replaces the agent's quirks, at once.
func (s *Scripted) SetQuirks(t testing.TB, quirks ...Quirk) {
	t.Helper()
	WriteFiles(t, s.dir, map[string]string{"quirks": fmt.Sprint(quirks)})
}

// Log returns what has happened to the agent, a line each: "start", "new" and
// "load" with any _meta, "mode <id>", "prompt in <mode>", "link <name>",
// "answer <option>", "cancel", and "exit" for a clean one.
func (s *Scripted) Log() []string {
	log, _ := os.ReadFile(filepath.Join(s.dir, "log")) // there is none until it starts
	return strings.FieldsFunc(string(log), func(r rune) bool { return r == '\n' })
}
