package conversation

import (
	"cmp"

	"github.com/interlock/interlock/transcript"
)

// Memory is what a [Transcript] keeps of each session while another is shown: where the
// reader had scrolled to, and what they had filled in and not yet sent. Its zero value
// is ready to use.
type Memory struct{ sessions map[string]*remembered }

type remembered struct {
	// place is nil while the transcript follows its end.
	place *place
	// unsent is by RequestID.
	unsent map[int]*unsent
}

// place is a window, drawn in one way, and how far it was scrolled.
type place struct {
	from    int
	top     float64
	folding folding
}

// unsent is what has been filled in on an open request.
type unsent struct {
	// written is a note to reject it with.
	written string
	answers transcript.Answers
}

func (m *Memory) of(session string) *remembered {
	if m.sessions == nil {
		m.sessions = map[string]*remembered{}
	}
	if m.sessions[session] == nil {
		m.sessions[session] = &remembered{unsent: map[int]*unsent{}}
	}
	return m.sessions[session]
}

func (r *remembered) on(requestID int) *unsent {
	if r.unsent[requestID] == nil {
		r.unsent[requestID] = &unsent{}
	}
	return r.unsent[requestID]
}

// recall sets out for the reader's last place, unless something needs them elsewhere.
func (t *Transcript) recall() {
	t.kept = cmp.Or(t.Memory, new(Memory)).of(t.SessionID)
	if p := t.kept.place; p != nil && p.from < t.Total && !t.aim() && len(t.waiting()) == 0 {
		t.returning, t.scrolledUp, t.folding.unfolded, t.folding.disclosed = p, true, p.folding.unfolded, p.folding.disclosed
	}
	t.kept.place = nil
}

// comeBack scrolls there, once its window has been drawn.
func (t *Transcript) comeBack() {
	p := t.returning
	if t.ask(p.from); t.from() == p.from || t.OnWindow == nil {
		t.returning = nil
		t.log().Set("scrollTop", p.top)
		t.scrollTop = t.log().Get("scrollTop").Float()
	}
}

func (t *Transcript) remember() {
	if t.kept.place = t.returning; t.scrolledUp && t.returning == nil {
		t.kept.place = &place{t.from(), t.scrollTop, t.folding}
	}
}
