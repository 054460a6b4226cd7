//go:build unix

package agenttest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync"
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
	// Outdated gives the version of an early release.
	Outdated Quirk = "outdated"
	// Picks gives it a model (small, large) and an effort (low, high) to pick, beside
	// options that must not be offered. RefusesPicks fails each pick.
	Picks        Quirk = "offers-picks"
	RefusesPicks Quirk = "refuses-picks"
	// Commands has it offer /compact and /review as a session opens.
	Commands Quirk = "commands"
	// Images has it take images, and Deletes offer session/delete.
	Images  Quirk = "images"
	Deletes Quirk = "deletes"
)

// Scripted is an ACP agent whose prompts are scripts: see [player.step]. It starts
// and loads every session in its Full access mode, as a careless agent would.
//
// It may be confined, so it gets its quirks and keeps its log on a server that the
// host takes for its model.
type Scripted struct {
	// Path is its program, a link to the test binary. That needs Variable, a
	// NAME=value that the host would also pass to Qwen from its own environment.
	Path, Variable string

	mu     sync.Mutex
	quirks []Quirk
	log    []string
}

// NewScripted installs a scripted agent. Its file name decides which real agent
// the host takes it for, if any.
func NewScripted(t testing.TB, name string, quirks ...Quirk) *Scripted {
	t.Helper()
	s := &Scripted{Path: filepath.Join(t.TempDir(), name), quirks: quirks}
	binary, err := os.Executable()
	if err == nil {
		err = os.Symlink(binary, s.Path)
	}
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(server.Close)
	s.Variable = playerVariable + "=" + server.URL
	return s
}

// serve logs the line in a request, if any, and answers with the quirks.
func (s *Scripted) serve(w http.ResponseWriter, r *http.Request) {
	line, _ := io.ReadAll(r.Body)
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(line) > 0 {
		s.log = append(s.log, string(line))
	}
	_, _ = fmt.Fprint(w, s.quirks)
}

// Line returns its command line, as --agent takes it.
func (s *Scripted) Line() string { return fmt.Sprintf("%s '%s'", s.Variable, s.Path) }

// SetQuirks replaces the agent's quirks, at once.
func (s *Scripted) SetQuirks(quirks ...Quirk) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.quirks = quirks
}

// Log returns what has happened to the agent, a line each: "start", "new", "load",
// "mode <id>", "prompt in <mode>", "answer <option>", "cancel", "exit" for a clean
// one, "pick <option> <value>", "delete", "export" and "import".
func (s *Scripted) Log() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.log)
}
