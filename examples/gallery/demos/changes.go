package demos

import (
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/conversation"
)

// Changes lists a turn's changes, and undoes them in memory.
type Changes struct {
	app.Compo
	Locale locales.Locale

	project project
}

// Render implements app.Composer.
func (d *Changes) Render() app.UI {
	changes := &transcript.Changes{ID: "turn", Restorable: true, FileList: transcript.FileList{Files: changed, Total: len(changed)}}
	return &conversation.ChangeList{Changes: changes, Source: &d.project, Locale: d.Locale}
}

var changed = []transcript.File{
	{Diff: transcript.Diff{Action: transcript.Delete, Path: ".env", Removed: 1, Hunks: "@@ -1 +0,0 @@\n-PORT=8080\n"}},
	{Diff: transcript.Diff{Action: transcript.Modify, Path: "cart.go", Added: 1, Removed: 1, Hunks: "@@ -7 +7 @@\n-for i := 1; i < n; i++ {\n+for i := range n {\n"}},
	{Diff: transcript.Diff{Action: transcript.Create, Path: "cart_test.go", Added: 1, Hunks: "@@ -0,0 +1 @@\n+package cart\n"}},
	{Diff: transcript.Diff{Action: transcript.Modify, Path: "node_modules/", Note: messages.Text("changes.unkept")}, Unkept: true},
}

// project is a conversation.ChangeSource.
type project struct{ undone []string }

func (*project) Files(_ string, from int) (transcript.FileList, error) {
	return transcript.FileList{Files: changed[from:], Total: len(changed)}, nil
}

func (*project) Diff(_ string, file int) (transcript.Diff, error) { return changed[file].Diff, nil }

func (p *project) Plan(undo transcript.Undo) (plan transcript.Plan, err error) {
	reverse := map[transcript.Action]transcript.Action{
		transcript.Create: transcript.Delete, transcript.Modify: transcript.Modify, transcript.Delete: transcript.Create,
	}
	for i, file := range changed {
		if undo.File != transcript.AllFiles && undo.File != i {
			continue
		}
		list, row := &plan.Skipped, transcript.Diff{Path: file.Path, Note: file.Note}
		if slices.Contains(p.undone, file.Path) {
			row.Note = messages.Text("changes.undone")
		} else if !file.Unkept {
			list, row.Action = &plan.Steps, reverse[file.Action]
		}
		list.Files, list.Total = append(list.Files, transcript.File{Diff: row}), list.Total+1
	}
	return plan, nil
}

func (p *project) Undo(undo transcript.Undo, _ string) error {
	roundTrip()
	plan, err := p.Plan(undo)
	for _, step := range plan.Steps.Files {
		p.undone = append(p.undone, step.Path)
	}
	return err
}
