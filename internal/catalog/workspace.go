//go:build !js

package catalog

import (
	"cmp"
	"context"
	"io/fs"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/host"
)

type (
	listArgs struct {
		Path      string `json:"path,omitempty" max:"4096" doc:"A folder, relative to the workspace. The default is the workspace itself."`
		SessionID string `json:"sessionId,omitempty" doc:"The session whose workspace is meant. The default is the one that project/get gives."`
	}
	readArgs struct {
		Path      string `json:"path" max:"4096" doc:"A UTF-8 file, relative to the workspace."`
		SessionID string `json:"sessionId,omitempty" doc:"The session whose workspace is meant. The default is the one that project/get gives."`
	}

	folder struct {
		Entries   []folderEntry `json:"entries"`
		Truncated bool          `json:"truncated"`
	}
	folderEntry struct {
		Name string `json:"name"`
		Type string `json:"type"`
	}
	file struct {
		Text string `json:"text"`
	}
)

var fileTypes = map[fs.FileMode]string{0: "file", fs.ModeDir: "folder", fs.ModeSymlink: "link"}

func workspaceOperations(h *host.Host) []control.Operation {
	return []control.Operation{
		control.Define(control.Definition[listArgs, folder]{
			ID: "workspace/list", Risk: control.Read, Description: messages.Text("op.workspace.list"),
			Review: func(_ control.Caller, args listArgs) (control.Review, error) { return inWorkspace(h, args.SessionID) },
			Run: func(_ context.Context, _ control.Call, args listArgs) (folder, error) {
				w, err := h.Workspace(args.SessionID)
				if err != nil {
					return folder{}, err
				}
				entries, truncated, err := w.List(args.Path)
				listed := folder{Entries: make([]folderEntry, len(entries)), Truncated: truncated}
				for i, entry := range entries {
					listed.Entries[i] = folderEntry{Name: entry.Name(), Type: cmp.Or(fileTypes[entry.Type()], "other")}
				}
				return listed, err
			},
		}),
		control.Define(control.Definition[readArgs, file]{
			ID: "workspace/read", Risk: control.Read, Description: messages.Text("op.workspace.read"),
			Review: func(_ control.Caller, args readArgs) (control.Review, error) { return inWorkspace(h, args.SessionID) },
			Run: func(_ context.Context, _ control.Call, args readArgs) (file, error) {
				w, err := h.Workspace(args.SessionID)
				if err != nil {
					return file{}, err
				}
				text, err := w.ReadText(args.Path)
				return file{Text: text}, err
			},
		}),
	}
}
