//go:build !js

package workspace

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// privateName is the folder, in the data folder, of what the host keeps for each project.
const privateName = "projects"

func (w *Workspace) private() string {
	return filepath.Join(w.set.Data, privateName, fmt.Sprintf("%.8x", sha256.Sum256([]byte(w.dir))))
}

// CheckpointDir returns where the project's checkpoints belong. It may not exist.
func (w *Workspace) CheckpointDir() string { return filepath.Join(w.private(), "checkpoints") }

// Home returns a folder that lasts, to be HOME for one kind of confined process in
// this project. Those processes control all that is in it.
func (w *Workspace) Home(name string) (string, error) {
	if w.set.Data == "" {
		return "", errors.New("there is no data folder to keep a home in")
	}
	dir := filepath.Join(w.private(), "home-"+filepath.Base(name))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	return dir, os.Chmod(dir, 0o700) // its last user may have locked it
}

// Forget removes what the host keeps for a project in which nothing runs.
func (w *Workspace) Forget() error {
	if w.unguard(); w.set.Data == "" {
		return nil
	}
	root, err := os.OpenRoot(w.private())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	// Go's module cache, for one, is read-only.
	_ = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = root.Chmod(name, 0o700) // removing it will say what is wrong
		}
		return nil
	})
	return errors.Join(root.Close(), os.RemoveAll(w.private()))
}
