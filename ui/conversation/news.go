package conversation

import (
	"slices"

	"github.com/interlock/interlock/transcript"
)

// window is what a Transcript is given at one moment.
type window struct {
	entries []*transcript.Entry
	total   int
	running bool
	// waiting is the number of the newest open request, if the owner has said.
	waiting int
}

func (w window) reachesEnd() bool {
	return w.total == 0 || len(w.entries) > 0 && w.entries[len(w.entries)-1].Seq+1 >= w.total
}

// news works out, from one window to the next, what a screen reader should be told.
type news struct {
	started bool
	total   int
	waiting int
	// told has each entry of the last window as it was when it last counted, or nil
	// if it has yet to finish.
	told map[int]*transcript.Entry
}

// item is an entry to announce. Was is how it stood when it last was, if ever.
type item struct{ entry, was *transcript.Entry }

// read returns what is new in a window, and whether a request has begun to wait
// beyond it. The first window is history, and so is whatever pages in later.
func (n *news) read(w window) (items []item, waitsBeyond bool) {
	told := make(map[int]*transcript.Entry, len(w.entries))
	for i, e := range w.entries {
		was, known := n.told[e.Seq]
		fresh := n.started && e.Seq >= n.total
		if told[e.Seq] = was; !finished(w, i) {
			if e.Kind == transcript.Reply && !known && !fresh && !w.reachesEnd() {
				told[e.Seq] = e // what ended it may lie beyond the window, so it is news only if it grows
			}
			continue
		}
		told[e.Seq] = e
		switch {
		case e.Variant == transcript.Superseded || e.Kind == transcript.Thought:
		case was != nil:
			if e.Status != was.Status || e.Kind == transcript.Reply && (e.Text != was.Text || e.HTML != was.HTML) {
				items = append(items, item{e, was})
			}
		case known, fresh && !n.moved(w, e), holdsUp(e), !n.started && open(e):
			items = append(items, item{entry: e})
		}
	}
	for seq, e := range n.told {
		// It is not announced again when it pages back in.
		if _, kept := told[seq]; !kept && e != nil && open(e) {
			told[seq] = e
		}
	}
	waitsBeyond = w.waiting > n.waiting && !w.reachesEnd() && !slices.ContainsFunc(w.entries, holdsUp)
	*n = news{started: true, total: w.total, waiting: w.waiting, told: told}
	return items, waitsBeyond
}

// moved reports whether a prompt only takes the place of one that has been announced.
func (n *news) moved(w window, e *transcript.Entry) bool {
	return e.Kind == transcript.Prompt && slices.ContainsFunc(w.entries, func(old *transcript.Entry) bool {
		was := n.told[old.Seq]
		return old.Variant == transcript.Superseded && was != nil && was.Kind == e.Kind && was.Status == e.Status && was.Text == e.Text
	})
}

func open(e *transcript.Entry) bool {
	return e.Kind == transcript.Request && e.Status == transcript.Pending
}

func holdsUp(e *transcript.Entry) bool { return open(e) && e.Variant != transcript.Standing }

func finished(w window, i int) bool {
	switch e := w.entries[i]; {
	case e.Status == transcript.Pending:
		return e.Kind == transcript.Request || e.Kind == transcript.Prompt
	case e.Kind == transcript.Reply && w.running:
		return slices.ContainsFunc(w.entries[i+1:], endsReply)
	default:
		return e.Status != transcript.Running
	}
}

// endsReply is false for what can come while the agent is still writing.
func endsReply(e *transcript.Entry) bool {
	switch e.Kind {
	case transcript.Notice:
		return false
	case transcript.Prompt:
		return e.Status == ""
	}
	return e.Variant != transcript.Standing && e.Variant != transcript.ForHost
}
