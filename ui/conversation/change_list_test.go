//go:build js

package conversation_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/uitest"
)

// changesPage is a ChangeList and its backend, in which any file can be undone.
type changesPage struct {
	*uitest.Page
	id     string
	files  []transcript.File
	locked bool
	locale locales.Locale
	dialog uitest.Locator

	key      string
	doubtful int
	// planning, if set, holds each plan up until it is closed.
	planning chan struct{}
	fail     error
	undone   []string
}

func mountChanges(t *testing.T, count int) *changesPage {
	p := &changesPage{id: "turn", key: "first"}
	for i := range count {
		p.files = append(p.files, transcript.File{Diff: transcript.Diff{Path: fmt.Sprint("file", i), Action: transcript.Modify, Added: 2, Removed: 1}})
	}
	p.Page = uitest.MountFunc(t, func() app.UI {
		changes := &transcript.Changes{ID: p.id, Restorable: true, FileList: transcript.FileList{Files: slices.Clone(p.files[:2]), Total: count}}
		return &conversation.ChangeList{Changes: changes, Source: backend{p}, Locked: p.locked, Locale: p.locale}
	}, styles...)
	p.dialog = p.Role("alertdialog")
	return p
}

type backend struct{ *changesPage }

func (b backend) Files(_ string, from int) (transcript.FileList, error) {
	return transcript.FileList{Files: b.files[from:min(from+2, len(b.files))]}, b.fail
}

func (b backend) Diff(id string, file int) (transcript.Diff, error) {
	if b.fail != nil {
		return transcript.Diff{}, b.fail
	}
	return transcript.Diff{Hunks: fmt.Sprintf("+<b>%s %d\n", id, file)}, nil
}

func (b backend) Plan(undo transcript.Undo) (transcript.Plan, error) {
	if b.planning != nil {
		<-b.planning
	}
	steps := b.files[b.doubtful:]
	if undo.File != transcript.AllFiles {
		steps = b.files[undo.File:][:1]
	} else if undo.Doubtful {
		steps = b.files
	}
	skipped := []transcript.File{{Diff: transcript.Diff{Path: "mine", Note: locales.Plain("It has changed since.")}}}
	return transcript.Plan{
		Key: b.key, Doubtful: b.doubtful, Steps: transcript.FileList{Files: steps, Total: len(steps)}, Skipped: transcript.FileList{Files: skipped, Total: 3},
	}, b.fail
}

func (b backend) Undo(undo transcript.Undo, key string) error {
	if key != b.key {
		return errors.New("stale")
	}
	b.undone = append(b.undone, fmt.Sprint(undo, key))
	return nil
}

func (p *changesPage) expectUndone(t *testing.T, want ...string) {
	t.Helper()
	if p.Settle(); !slices.Equal(p.undone, want) {
		t.Errorf("undone %q, want %q", p.undone, want)
	}
}

func TestAChangeListLoadsMoreFilesAndTheirDiffs(t *testing.T) {
	p := mountChanges(t, 5)
	p.Role("group", "5 files changed").ExpectVisible()
	p.Button("Show more (3 left)").Click()
	p.Button("Show more (1 left)").Press("Enter")
	p.Role("list").ExpectFocused()
	p.Role("listitem").ExpectCount(5)

	row := p.Button("Changed file3 2 lines added 1 line removed")
	p.fail = errors.New("no longer kept")
	row.Click()
	p.Role("alert").ExpectText("no longer kept")
	p.fail = nil
	row.Press("Enter", "Enter")
	p.Text("+<b>turn 3").ExpectVisible()
	row.ExpectAttr("aria-expanded", "true")
	p.ExpectAccessible()
}

func TestUndoListsWhatItWillDoAndThenDoesItOnce(t *testing.T) {
	p := mountChanges(t, 2)
	p.Button("Undo changes").Click()
	p.dialog.Role("list", "Will be undone (2)").ExpectText("Change back file0*Change back file1*")
	p.dialog.Role("list", "Will be left alone (3)").ExpectText("mine It has changed since.")
	p.dialog.Text("And 2 more.").ExpectVisible()
	p.Button("Cancel").ExpectFocused()
	p.ExpectAccessible()
	p.Button("Undo").Burst(3)
	p.dialog.ExpectAbsent()
	p.Button("Undo changes").ExpectFocused()
	p.expectUndone(t, "{turn -1 false}first")
}

func TestOneFileCanBeUndoneUnlessItWasNotKept(t *testing.T) {
	p := mountChanges(t, 3)
	p.Update(func() { p.files[0].Unkept = true })
	p.Button("Undo file0").ExpectAbsent()
	p.Button("Show more*").Click()
	p.Button("Undo file2").Click()
	p.dialog.Role("list", "Will be undone (1)").ExpectText("Change back file2*")
	p.Button("Undo").Click()
	p.dialog.ExpectAbsent()
	p.expectUndone(t, "{turn 2 false}first")
}

func TestEveryWayOutOfUndoDoesNothing(t *testing.T) {
	p := mountChanges(t, 2)
	for _, leave := range []func(){
		p.Button("Cancel").Click,
		p.Button("Close").Click,
		func() { p.Press("Escape") },
		func() { p.Press("Enter") },
		func() { p.Update(func() { p.id = "another" }) },
	} {
		p.Button("Undo changes").Click()
		p.Button("Undo").ExpectEnabled()
		leave()
		p.dialog.ExpectAbsent()
	}
	p.Button("Undo changes").Click()
	p.Button("Undo").ExpectEnabled()
	p.Update(func() { p.locked = true })
	p.Button("Undo").ExpectDisabled().Eval("el => { el.disabled = false; el.click() }")
	p.expectUndone(t)
}

func TestUndoWaitsForThePlanThatItWillCarryOut(t *testing.T) {
	p := mountChanges(t, 2)
	p.doubtful = 1
	p.Button("Undo changes").Click()
	p.Button("Undo").ExpectEnabled()
	p.planning = make(chan struct{})
	p.Role("checkbox", "Also undo what may be someone else’s work (1)").ExpectUnchecked().Click()
	p.Button("Undo").ExpectDisabled()
	close(p.planning)
	p.dialog.Role("list", "Will be undone (2)").ExpectVisible()

	p.key = "second"
	p.Button("Undo").DoubleClick()
	p.Role("alert").ExpectText("stale")
	p.expectUndone(t)
	p.Button("Undo").ExpectEnabled().Click()
	p.dialog.ExpectAbsent()
	p.expectUndone(t, "{turn -1 true}second")
}

func TestUndoIsNotOfferedWithNoPlanOrAnEmptyOne(t *testing.T) {
	p := mountChanges(t, 2)
	p.fail = errors.New("the agent is working")
	p.Button("Undo changes").Click()
	p.Role("alert").ExpectText("the agent is working")
	p.Button("Undo").ExpectDisabled()
	p.Press("Escape")

	p.Update(func() { p.fail, p.doubtful, p.locale.Lang = nil, 2, "zh" })
	p.Button("撤销更改").Click()
	p.Role("status").ExpectText("这里没有可以确定出自本轮的更改。")
	p.Button("撤销").ExpectDisabled()
}
