package conversation

import (
	"slices"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
)

// folding is which of a Transcript's entries are folded away, and what the reader has opened.
type folding struct {
	runs []run
	// unfolded has entries whose run is open, and disclosed what the reader last did to an entry's own detail.
	unfolded, disclosed map[int]bool
	// loose has the entries that are drawn outside any run.
	loose map[int]bool
}

// refold finds the runs anew. It takes away no row that the reader is using.
func (t *Transcript) refold() {
	f := &t.folding
	f.runs = runsOf(t.Entries, t.Total, func(*transcript.Entry) bool { return false })
	kept := map[int]bool{}
	for _, r := range f.runs {
		for seq := r.From; seq < r.To; seq++ {
			if f.loose[seq] && t.inUse(seq) {
				kept[seq] = true
			}
		}
	}
	if len(kept) > 0 {
		f.runs = runsOf(t.Entries, t.Total, func(e *transcript.Entry) bool { return kept[e.Seq] })
	}
	f.loose = map[int]bool{}
	runs := f.runs
	for _, e := range t.Entries {
		if len(runs) > 0 && e.Seq >= runs[0].To {
			runs = runs[1:]
		}
		if (len(runs) == 0 || e.Seq < runs[0].From) && e.Variant != transcript.Superseded {
			f.loose[e.Seq] = true
		}
	}
}

func (t *Transcript) inUse(seq int) bool {
	row := t.row(seq)
	if !row.Truthy() {
		return false
	}
	if t.folding.disclosed[seq] || dom.Selected(row) || row.Call("matches", ":focus-within").Bool() {
		return true
	}
	// The row at the window's edge folds with those that page in above it.
	return t.scrolledUp && t.drawn[0].Seq == t.from() && dom.BoxOf(row).Overlaps(dom.BoxOf(t.log()))
}

func (f *folding) isOpen(r run) bool {
	for seq := r.From; seq < r.To; seq++ {
		if f.unfolded[seq] {
			return true
		}
	}
	return false
}

func (f *folding) toggle(from int) {
	if i := slices.IndexFunc(f.runs, func(r run) bool { return r.From == from }); i >= 0 {
		opens := !f.isOpen(f.runs[i])
		for seq := from; seq < f.runs[i].To; seq++ {
			f.unfolded[seq] = opens
		}
	}
}

// rows draws the entries in their places, and apart from them the prompts that are queued,
// which stay below the running turn's results.
func (t *Transcript) rows(m locales.Messages) (placed, waiting []app.UI) {
	lastMessage, news := -1, t.latestNews()
	for _, e := range t.Entries {
		if isMessage(e) {
			lastMessage = e.Seq
		}
	}
	// Each entry has two places: the first is for the line of a run that starts with it.
	placed = make([]app.UI, 2*len(t.Entries))
	runs, inRun, shown := t.folding.runs, 0, false
	for i, e := range t.Entries {
		if len(runs) > 0 && runs[0].From == e.Seq {
			inRun, shown = runs[0].To, t.folding.isOpen(runs[0])
			placed[2*i], runs = foldLine(m, runs[0], shown), runs[1:]
		}
		if e.Seq < inRun && !shown {
			continue
		}
		row := &entryView{Entry: e, Locale: t.Locale, InRun: e.Seq < inRun, TabStop: e.Seq == lastMessage}
		if opened, chosen := t.folding.disclosed[e.Seq]; chosen {
			row.Open = opened
		} else {
			// Until an edit has been made, the request for it shows the diff.
			row.Open = e.Kind == transcript.Tool && len(e.Diffs) > 0 && e.Status == transcript.Done
		}
		// Only a row that needs a func gets one, since that makes go-app redraw it.
		switch {
		case open(e):
			row.Locked, row.Answers = t.Locked, answers{t.OnAnswer, t.OnAlways, t.OnRejectWithNote, t.OnSubmit, t.kept.on(e.RequestID)}
		case queued(e) || len(e.Images) > 0:
			row.Locked, row.Prompts = t.Locked, t.Prompts
		case e.Kind == transcript.Changed:
			row.Locked, row.Source = t.Locked, t.Changes
		case e == news && len(e.Remedies) > 0:
			row.Locked, row.OnRemedy = t.Locked, t.OnRemedy
		case e.Kind == transcript.Todo:
			row.AtWork = t.Running && !slices.ContainsFunc(t.Entries[i:], startsTurn) && t.reachesEnd()
		}
		if queued(e) {
			waiting = append(waiting, row)
		} else {
			placed[2*i+1] = row
		}
	}
	return dom.Keyed(2*t.from(), placed), waiting
}

func startsTurn(e *transcript.Entry) bool {
	return e.Kind == transcript.Prompt && e.Status == "" && e.Variant != transcript.Superseded
}

// latestNews returns the last entry, apart from those that only wind up its turn.
func (t *Transcript) latestNews() *transcript.Entry {
	for _, e := range slices.Backward(t.Entries) {
		switch {
		case t.Running || !t.reachesEnd():
			return nil
		case e.Variant == transcript.Superseded, e.Variant == transcript.Standing, e.Kind == transcript.Changed:
		case e.Kind == transcript.Prompt && !startsTurn(e):
		default:
			return e
		}
	}
	return nil
}

func foldLine(m locales.Messages, r run, open bool) app.UI {
	return app.Elem("button").Class("il-summary il-fold").Attr("type", "button").DataSet("fold", r.From).
		Aria("expanded", strconv.FormatBool(open)).Body(
		icon.Chevron.UI(),
		app.Elem("span").Class("il-entry-title").Body(dom.Text(r.summary(m))),
		dom.When(r.Failed > 0, func() app.UI { return mark(icon.Problem, m.Plural("fold.failed", r.Failed)) }),
		dom.When(!open, func() app.UI {
			return app.Elem("span").Class("il-fold-titles").Aria("hidden", "true").Body(dom.Text(r.Titles))
		}),
	)
}

// onClick serves every row, inside the event, since the clipboard is open only then.
func (t *Transcript) onClick(ctx app.Context, e app.Event) {
	number := func(attribute string) (int, bool) {
		value, _ := dom.Closest(e, attribute)
		n, err := strconv.Atoi(value)
		return n, err == nil
	}
	if from, ok := number("data-fold"); ok {
		ctx.Dispatch(func(ctx app.Context) {
			t.folding.toggle(from)
			ctx.Defer(func(app.Context) { t.redrawIf(ctx, t.stay()) })
		})
	}
	seq, ok := number("data-seq")
	if i := seq - t.from(); !ok || i < 0 || i >= len(t.Entries) {
		return
	}
	if button := e.Get("target").Call("closest", copyButtons); button.Truthy() {
		t.copyFrom(ctx, button, t.Entries[seq-t.from()])
	} else if summary := e.Get("target").Call("closest", ".il-entry > details > summary"); summary.Truthy() {
		// The browser opens it after this. A redraw now would have it closed instead.
		t.folding.disclosed[seq] = !summary.Get("parentElement").Get("open").Bool()
	}
}
