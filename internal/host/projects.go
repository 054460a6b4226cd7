//go:build !js

package host

import (
	"errors"
	"slices"
	"strconv"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/workspace"
)

// project is a workspace with its sessions, oldest first.
type project struct {
	*workspace.Workspace
	checkpoints Checkpoints
	sessions    []*session
	// index is for completing its files' names.
	index workspace.Index
}

// projectLocked lists a folder, if it is not listed yet.
func (h *Host) projectLocked(dir string) *project {
	if h.projects[dir] == nil {
		w := h.workspaces.At(dir)
		h.projects[dir] = &project{Workspace: w, checkpoints: h.checkpoints(w, h.showChanges)}
	}
	return h.projects[dir]
}

// AddProject lists a folder as the user typed it, and returns its path.
func (h *Host) AddProject(typed string) (dir string, err error) {
	w, err := h.workspaces.Admit(typed)
	if err != nil {
		return "", err
	}
	h.disk.Lock()
	defer h.disk.Unlock()
	settings := h.settings
	switch dir = w.Dir(); {
	case slices.Contains(settings.Projects, dir):
		return dir, nil
	case len(settings.Projects) >= limits.Projects:
		return "", refuse(control.LimitExceeded, "limit.projects", "Max", strconv.Itoa(limits.Projects))
	}
	settings.Projects = append(slices.Clip(settings.Projects), dir)
	return dir, h.commitHoldingDisk(store.Change{Settings: &settings}, func() { h.projectLocked(dir) })
}

// RemoveProject takes a project with no sessions off the list, with all that was
// allowed in it and the homes of its sandboxes. Its folder stays.
func (h *Host) RemoveProject(dir string) error {
	h.disk.Lock()
	defer h.disk.Unlock()
	p, err := h.findProjectHoldingDisk(dir)
	if err != nil {
		return err
	}
	if len(p.sessions) > 0 || p == h.defaultProject {
		return refuse(control.Conflict, "project.inUse")
	}
	settings := h.settings
	settings.Projects = slices.DeleteFunc(slices.Clone(settings.Projects), func(other string) bool { return other == dir })
	if err := errors.Join(p.checkpoints.Close(), p.Forget()); err != nil {
		return notSaved(err)
	}
	return h.allowHoldingDisk(settings, dir, func(a *store.Allowance) { *a = store.Allowance{} }, func() { delete(h.projects, dir) })
}

func (h *Host) findProjectHoldingDisk(dir string) (*project, error) {
	if p := h.projects[dir]; p != nil {
		return p, nil
	}
	return nil, refuse(control.NotFound, "project.missing")
}

// Workspace returns a session's workspace, or for no id, that of new sessions.
func (h *Host) Workspace(id string) (*workspace.Workspace, error) {
	if id == "" {
		return h.defaultProject.Workspace, nil
	}
	s, _, err := h.find(id)
	if err != nil {
		return nil, err
	}
	return s.project.Workspace, nil
}
