package conversation

import (
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
)

// Target is a place in a transcript, such as a search has found.
type Target struct {
	Seq int
	// Words are marked in that entry, whatever their case. Spaces separate them.
	Words string

	// reached also tells it from a new one to the same place, which go-app would take for no change.
	reached bool
}

const (
	// leadIn is how many entries are fetched above a target.
	leadIn = 8
	// maxMarks is how many matches are marked.
	maxMarks = 30
	// matches is the name of their CSS highlight, which marks text without changing its elements.
	matches = "il-match"
)

// aim sets out for a new Target, and reports whether there is one.
func (t *Transcript) aim() bool {
	if t.Target == nil || t.Target.reached || t.Target == t.aimed {
		return false
	}
	seq := t.Target.Seq
	t.aimed, t.scrolledUp, t.seeking = t.Target, true, &transcript.Waiting{Seq: seq}
	t.returning = nil
	t.folding.unfolded[seq], t.folding.disclosed[seq] = true, true
	return true
}

func (t *Transcript) fetchTarget(ctx app.Context) {
	defer ctx.Update()
	if seq := t.aimed.Seq; seq >= t.from() && seq < t.from()+len(t.Entries) {
		t.ask(t.from())
	} else {
		t.ask(max(seq-leadIn, 0))
	}
}

// showMatch marks a Target's words in its row, and brings the first into view.
func (t *Transcript) showMatch(row app.Value) {
	t.unmark.Undo()
	found := dom.Find(row, strings.Fields(t.aimed.Words), maxMarks)
	t.aimed.reached, t.aimed = true, nil
	if len(found) == 0 {
		return
	}
	if highlights := app.Window().Get("CSS").Get("highlights"); highlights.Truthy() {
		marks := app.Window().Get("Highlight").New()
		for _, match := range found {
			marks.Call("add", match)
		}
		highlights.Call("set", matches, marks)
		t.unmark.Add(func() { highlights.Call("delete", matches) })
	}
	log, first := t.log(), found[0]
	for around := first.Get("startContainer").Get("parentElement"); !around.Equal(log); around = around.Get("parentElement") {
		if around.Call("matches", "details").Bool() {
			around.Set("open", true)
		} else if around.Call("matches", ".il-long-output, table").Bool() {
			bringInto(around, first)
		}
	}
	bringInto(log, first)
	t.scrollTop = log.Get("scrollTop").Float()
}

// bringInto scrolls one box, and not the page, until a range is in its middle, unless it is well in view.
func bringInto(box, match app.Value) {
	at, view := dom.BoxOf(match), dom.BoxOf(box)
	if middle := (view.Top + view.Bottom) / 2; at.Top < view.Top || at.Top > middle {
		box.Call("scrollBy", 0, at.Top-middle)
	}
	if at.Right > view.Right {
		box.Call("scrollBy", at.Left-(view.Left+view.Right)/2, 0)
	}
}
