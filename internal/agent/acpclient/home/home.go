//go:build !js

package home

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/interlock/interlock/internal/workspace"
)

// Own is the host's folder in a private HOME.
const Own = ".interlock"

// Move is a variable that puts the user's Name somewhere else: at Under, in the
// folder that it names.
type Move struct{ Variable, Name, Under string }

// User is where the user keeps an agent's files.
type User struct {
	Getenv func(string) string
	// Moves are tried in order.
	Moves []Move
}

// Path returns where the user's file is. Here and in [Home], a file is named by
// its usual path under HOME, which is also where it is inside.
func (u User) Path(name string) string {
	for _, move := range u.Moves {
		if rest, ok := strings.CutPrefix(name+"/", move.Name+"/"); ok && filepath.IsAbs(u.Getenv(move.Variable)) {
			return filepath.Join(u.Getenv(move.Variable), move.Under, rest)
		}
	}
	return filepath.Join(u.Getenv("HOME"), name)
}

// Home is a private HOME, and the user's files that it stands for.
type Home struct {
	// Skipped lists the user's files that were left out, since they lie in a project.
	Skipped []string

	user    User
	project *workspace.Workspace
	private tree
}

// inUse keeps sessions apart, which share both private HOMEs and the user's logins.
var inUse sync.Mutex

// With calls do with the private HOME at dir.
func With(dir string, user User, project *workspace.Workspace, do func(*Home) error) error {
	inUse.Lock()
	defer inUse.Unlock()
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // each write has been closed
	return do(&Home{user: user, project: project, private: tree{root}})
}

// Write puts a file of the host's making in the private HOME.
func (h *Home) Write(name, text string) error {
	return h.private.write(name, strings.NewReader(text), 0o600)
}

// resolve follows the links in one of the user's paths. A path that leads through
// a project counts as absent: confined code could point it at any secret.
func (h *Home) resolve(path string) (string, error) {
	if !filepath.IsAbs(path) {
		return "", fs.ErrNotExist // there is no HOME
	}
	if !h.project.Set().Writable(path) {
		resolved, _ := workspace.Follow(path)
		return resolved, nil
	}
	if _, err := os.Lstat(path); err == nil && !slices.Contains(h.Skipped, path) {
		h.Skipped = append(h.Skipped, path)
	}
	return "", fs.ErrNotExist
}

// ReadFile returns one of the user's files.
func (h *Home) ReadFile(name string) ([]byte, error) {
	path, err := h.resolve(h.user.Path(name))
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}
