package conversation

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/primitives"
)

// waiting returns the open requests, whether or not the owner has listed them.
func (t *Transcript) waiting() []transcript.Waiting {
	if t.Waiting != nil {
		return t.Waiting
	}
	var found []transcript.Waiting
	for _, e := range t.Entries {
		if open(e) {
			found = append(found, transcript.Waiting{Seq: e.Seq, RequestID: e.RequestID})
		}
	}
	return found
}

func (t *Transcript) newestWaiting() (requestID int) {
	for _, w := range t.Waiting {
		requestID = max(requestID, w.RequestID)
	}
	return requestID
}

// pinned returns the request to keep in view: the first that holds the agent up, or
// else a standing one that later entries have yet to carry out of sight. Sending a
// message lets go of those before it.
func (t *Transcript) pinned() (standing app.Value) {
	standing = app.Null()
	for _, e := range t.Entries {
		if !open(e) || e.Seq < t.sentAt {
			continue
		}
		if row := t.row(e.Seq); holdsUp(e) {
			return row
		} else if !standing.Truthy() && row.Truthy() && dom.BoxOf(row).Bottom > dom.BoxOf(t.log()).Top {
			standing = row
		}
	}
	return standing
}

// findUnseen notes the first open request that is out of view, and reports whether
// that is another than before.
func (t *Transcript) findUnseen() (changed bool) {
	const enough = 48 // pixels of it, to see what it is
	was := t.unseen
	t.unseen = nil
	for _, w := range t.waiting() {
		if row := t.row(w.Seq); row.Truthy() {
			if box, view := dom.BoxOf(row), dom.BoxOf(t.log()); min(box.Bottom, view.Bottom)-max(box.Top, view.Top) >= min(enough, view.Bottom-view.Top) {
				continue
			}
		}
		t.unseen = &w
		break
	}
	return (was == nil) != (t.unseen == nil) || was != nil && *was != *t.unseen
}

func (t *Transcript) showRequestButton(m locales.Messages) app.UI {
	return dom.When(t.unseen != nil, func() app.UI {
		return &primitives.Button{
			Label: m.Get("transcript.showRequest", "Number", strconv.Itoa(t.unseen.RequestID)),
			Icon:  icon.Info.UI(), Variant: primitives.Primary, OnClick: dom.Do(t.seek),
		}
	})
}

func (t *Transcript) seek() {
	if t.unseen == nil {
		return
	}
	dom.FinishGesture() // an answer may now come to lie under the pointer
	t.focusLog()
	t.scrolledUp, t.seeking = true, t.unseen
	if seq := t.seeking.Seq; t.row(seq).Truthy() {
		t.ask(t.from())
		t.arrive()
	} else {
		t.ask(seq)
	}
}

// arrive shows the entry that is sought, once it has been drawn.
func (t *Transcript) arrive() {
	if row := t.row(t.seeking.Seq); row.Truthy() {
		t.seeking = nil
		t.scrollTo(row)
		row.Set("tabIndex", -1)
		row.Call("focus", map[string]any{"preventScroll": true})
		if t.aimed != nil {
			t.showMatch(row)
		}
		t.findUnseen()
	} else if t.Total > 0 && t.seeking.Seq >= t.Total {
		t.resume() // there is no such entry
		t.ask(Latest)
		t.scrollToEnd()
	}
}
