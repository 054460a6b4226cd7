package conversation

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

const (
	// pageSize is how far the window moves when the reader reaches its edge.
	pageSize = 40
	// maxFill is how many entries are fetched unasked, to fill the screen around runs that fold.
	maxFill = 800

	atEdge, nearEdge = 8, 200 // pixels
)

// below is how much is out of view at the end.
func (t *Transcript) below() float64 {
	log := t.log()
	return log.Get("scrollHeight").Float() - log.Get("clientHeight").Float() - log.Get("scrollTop").Float()
}

func (t *Transcript) scrollToEnd() {
	if t.Total == 0 {
		return // Empty is read from its top
	}
	log := t.log()
	log.Set("scrollTop", log.Get("scrollHeight"))
	// An open request is shown from its start, so that no padding in it or after
	// it can leave Approve in sight without the command.
	if request := t.pinned(); request.Truthy() {
		t.scrollTo(request)
	}
	t.scrollTop = log.Get("scrollTop").Float()
}

// scrollTo puts a row at the top. scrollIntoView would move the page too.
func (t *Transcript) scrollTo(row app.Value) {
	t.log().Call("scrollBy", 0, dom.BoxOf(row).Top-dom.BoxOf(t.log()).Top)
	t.scrollTop = t.log().Get("scrollTop").Float()
}

// stay stops following if the end is out of view, and reports whether it did.
func (t *Transcript) stay() bool {
	if t.scrolledUp || t.below() < atEdge && t.reachesEnd() {
		return false
	}
	t.scrolledUp = true
	t.ask(t.from())
	return true
}

// follow asks for the newest entries. While text is selected the window keeps its start,
// since it could otherwise start over without that text.
func (t *Transcript) follow() { t.ask(dom.Either(t.selecting, t.from(), Latest)) }

func (t *Transcript) onSelection(ctx app.Context) {
	was := t.selecting
	if t.selecting = dom.Selected(t.log()); t.selecting != was && !t.scrolledUp {
		ctx.Dispatch(func(app.Context) {
			if !t.scrolledUp && !t.filling {
				t.follow()
			}
		})
	}
}

// keepPlace notes where the rows from the top of the view on are, and returns a function
// that puts the first of them that is still drawn back there.
func (t *Transcript) keepPlace() (restore func()) {
	log := t.log()
	view, rows := dom.BoxOf(log), log.Call("querySelectorAll", "[data-seq], [data-fold]")
	var seen []app.Value
	var tops []float64
	for i := range rows.Length() {
		if box := dom.BoxOf(rows.Index(i)); box.Overlaps(view) {
			seen, tops = append(seen, rows.Index(i)), append(tops, box.Top)
		}
	}
	return func() {
		for i, row := range seen {
			if row.Get("isConnected").Bool() {
				log.Call("scrollBy", 0, dom.BoxOf(row).Top-tops[i])
				t.scrollTop = log.Get("scrollTop").Float()
				return
			}
		}
	}
}

func (t *Transcript) onScroll(ctx app.Context, _ app.Event) {
	top, below := t.log().Get("scrollTop").Float(), t.below()
	wasUp, wasAsked, wentUp := t.scrolledUp, t.asked, top < t.scrollTop
	t.scrollTop = top

	switch {
	case t.seeking != nil, t.returning != nil, t.filling && !wentUp:
	case below < atEdge && t.reachesEnd():
		t.scrolledUp, t.full = false, t.full && !wasUp
		t.follow()
	case wentUp && top < nearEdge && t.from() > 0:
		t.showEarlier()
	case wentUp && !wasUp && t.Total > 0:
		t.scrolledUp = true
		t.ask(t.from()) // so that the window stays put while more arrives
	case wasUp && below < nearEdge && !t.reachesEnd():
		t.showLater()
	}
	if !t.findUnseen() && t.scrolledUp == wasUp && t.asked == wasAsked {
		ctx.PreventUpdate()
	}
}

// fill fetches earlier entries while the window starts in view, as it can when runs fold.
// It goes a page at a time, and gives up once the owner's window can hold no more.
func (t *Transcript) fill() {
	if t.seeking != nil || t.asked != Latest && t.asked != t.from() {
		return // a window is on its way
	}
	was := t.filling
	t.filling = false
	if was && t.from()+len(t.Entries) < t.filledTo {
		t.full = true
	}
	if len(t.folding.runs) > 0 && t.from() > 0 && !t.full && len(t.Entries) < maxFill && t.scrollTop < nearEdge && t.OnWindow != nil {
		t.filling, t.filledTo = true, t.from()+len(t.Entries)
		t.ask(max(t.from()-pageSize, 0))
	} else if was && !t.scrolledUp {
		t.follow()
	}
}

func (t *Transcript) showEarlier() {
	t.scrolledUp = true
	t.ask(max(t.from()-pageSize, 0))
}

func (t *Transcript) showLater() {
	t.full = true // or fill would take the window back
	t.ask(t.from() + pageSize)
}

func (t *Transcript) onLatest(app.Context, app.Event) {
	t.resume()
	t.ask(Latest)
	t.focusLog()
	t.scrollToEnd()
}

// resume lets go of whatever kept the transcript from following.
func (t *Transcript) resume() {
	t.scrolledUp, t.selecting, t.filling, t.full, t.seeking, t.returning = false, false, false, false, nil, nil
	if t.aimed != nil {
		t.aimed.reached, t.aimed = true, nil
	}
	t.unmark.Undo()
}

func (t *Transcript) ask(from int) {
	if from != t.asked && t.OnWindow != nil {
		t.asked = from
		t.OnWindow(from)
	}
}

// row returns an entry's element, or null.
func (t *Transcript) row(seq int) app.Value {
	return t.log().Call("querySelector", `.il-entry[data-seq="`+strconv.Itoa(seq)+`"]`)
}
