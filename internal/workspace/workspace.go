//go:build !js

package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/disk"
)

// Workspace is one project's folder. Get one from a [Set].
type Workspace struct {
	set *Set
	dir string

	mu sync.Mutex
	// guard is made for the first confined process.
	guard *guard
}

// Dir returns the folder's path, which had no link in it when it was chosen.
func (w *Workspace) Dir() string { return w.dir }

// Set returns the set that the workspace belongs to.
func (w *Workspace) Set() *Set { return w.set }

// Holds reports whether an absolute path lies in the workspace.
func (w *Workspace) Holds(path string) bool { return Holds(w.dir, path) }

// Overlap returns a protected folder that holds the workspace or lies in it, or "".
func (w *Workspace) Overlap() string {
	for _, dir := range w.set.Protected {
		if w.Holds(dir) || Holds(dir, w.dir) {
			return dir
		}
	}
	return ""
}

// Check says why nothing can run in the workspace as things stand, if so.
func (w *Workspace) Check() error {
	root, err := w.Open()
	if err != nil {
		return err
	}
	return root.Close()
}

// Open returns the folder as it is now. It refuses one that a link has replaced,
// as an agent in a project around it could do, and one so wide that Workspace
// Write would be nearly Full access.
func (w *Workspace) Open() (*os.Root, error) {
	home, _ := Resolve("~")
	switch info, err := os.Stat(w.dir); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, refuse(control.NotFound, "folder.missing", "Folder", w.dir)
	case err == nil && !info.IsDir():
		return nil, refuse(control.InvalidParams, "folder.file", "Folder", w.dir)
	case filepath.Dir(w.dir) == w.dir:
		return nil, refuse(control.InvalidParams, "folder.root")
	case home != "" && w.Holds(home):
		return nil, refuse(control.InvalidParams, "folder.home", "Folder", w.dir)
	case w.set.Data != "" && w.Holds(w.set.Data):
		return nil, refuse(control.InvalidParams, "folder.data", "Folder", w.dir)
	case w.set.Data != "" && Holds(filepath.Join(w.set.Data, privateName), w.dir):
		return nil, refuse(control.InvalidParams, "folder.private", "Folder", w.dir)
	}
	root, err := os.OpenRoot(w.dir)
	if err != nil {
		return nil, refuse(control.InvalidParams, "folder.unreadable", "Folder", w.dir, "Cause", disk.Cause(err).Error())
	}
	switch target, err := located(root); {
	case err != nil:
		return nil, errors.Join(err, root.Close())
	case !strings.EqualFold(target, w.dir): // where letter case is ignored, the kernel may spell it otherwise
		return nil, errors.Join(refuse(control.Conflict, "folder.moved", "Folder", w.dir, "Target", target), root.Close())
	}
	return root, nil
}

// unguard stops watching the folder, until something confined runs there again.
func (w *Workspace) unguard() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.guard != nil {
		w.guard.close()
		w.guard = nil
	}
}

func refuse(code control.Code, id string, pairs ...string) error {
	return &control.Error{Code: code, Message: messages.Text(id, pairs...)}
}
