package conversation

import (
	"strings"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
)

// run is a stretch of finished tool calls, with the thoughts that led to them.
type run struct {
	// From and To are the Seq of its first entry, and of the one after its last.
	From, To                      int
	Calls, Failed, Stopped, Files int
	// Partial says that it may go on beyond the window.
	Partial bool
	// Titles are those of its last calls, latest first.
	Titles string
}

// runsOf finds the runs of at least two calls. An entry that is kept is in none.
func runsOf(entries []*transcript.Entry, total int, kept func(*transcript.Entry) bool) (runs []run) {
	for start := 0; start < len(entries); start++ {
		end := start
		for end < len(entries) && entries[end].Folds() && !kept(entries[end]) {
			end++
		}
		if r := tally(entries[start:end]); r.Calls > 1 {
			r.Partial = start == 0 && r.From > 0 || end == len(entries) && entries[end-1].Seq+1 < total
			runs = append(runs, r)
		}
		start = end
	}
	return runs
}

// tally leaves out the thoughts after the last call: they lead to something else.
func tally(entries []*transcript.Entry) (r run) {
	const named = 4
	var titles []string
	files := map[string]bool{}
	for i := len(entries) - 1; i >= 0; i-- {
		e := entries[i]
		if r.From = e.Seq; e.Kind != transcript.Tool || e.Variant == transcript.Superseded {
			continue
		}
		r.To, r.Calls = max(r.To, e.Seq+1), r.Calls+1
		if len(titles) < named && e.Title != "" {
			titles = append(titles, gist(e))
		}
		switch e.Status {
		case transcript.Failed:
			r.Failed++
		case transcript.Stopped, transcript.Rejected:
			r.Stopped++
		default:
			for _, d := range e.Diffs {
				if d.Action != transcript.Read {
					files[d.Path] = true
				}
			}
		}
	}
	r.Files, r.Titles = len(files), strings.Join(titles, " · ")
	return r
}

// summary says what a run did, apart from what failed.
func (r run) summary(t locales.Messages) string {
	text := t.Plural("fold.calls", r.Calls)
	if r.Partial {
		text = t.Plural("fold.atLeast", r.Calls)
	}
	if r.Files > 0 {
		text = t.Get("fold.and", "First", text, "Second", t.Plural("fold.files", r.Files))
	}
	if r.Stopped > 0 {
		text = t.Get("fold.and", "First", text, "Second", t.Plural("fold.stopped", r.Stopped))
	}
	return text
}
