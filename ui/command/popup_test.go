package command

import (
	"errors"
	"testing"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/testkit/seeded"
	"github.com/interlock/interlock/ui/job"
)

var testOptions = []SelectOption{
	{Value: "now", Current: true, Confirmation: &Confirmation{}},
	{Value: "safe"},
	{Value: "root", Confirmation: &Confirmation{}},
}

// popupWorld drives popups, one opening after another, over a backend whose
// results come late and in any order. It knows when root may be sent.
type popupWorld struct {
	t    *rapid.T
	p    *Popup
	in   PopupInputs
	late []func(error)
	// ticked is true from a tick in an open gate until anything that should void it.
	ticked, confirming bool
	inFlight           int
	sentRoot           int
}

func (w *popupWorld) open(t *rapid.T) {
	if w.p != nil {
		w.p.Close(Revoked)
	}
	p := &Popup{}
	w.p, w.ticked, w.inFlight = p, false, 0
	w.in = PopupInputs{Lang: "en"}
	closed := false
	*p = Popup{
		Load: func(done func([]SelectOption, error)) {
			w.late = append(w.late, func(err error) { done(testOptions, err) })
		},
		Submit: func(option SelectOption) job.Task {
			return func(done func(error)) {
				if closed || p != w.p || w.inFlight > 0 || option.Current || option.Value == "root" && !w.confirming {
					w.t.Fatalf("sent %q: closed %v, in flight %d, confirming %v", option.Value, closed, w.inFlight, w.confirming)
				}
				if w.inFlight++; option.Value == "root" {
					w.sentRoot++
				}
				w.late = append(w.late, func(err error) {
					if p == w.p {
						w.inFlight--
					}
					done(err)
				})
			}
		},
		OnClose: func(Outcome) {
			if closed {
				w.t.Fatal("closed twice")
			}
			closed = true
		},
	}
	p.Open(rapid.SampledFrom([]string{"", "", " ROOT", "safe", "now", "what"}).Draw(t, "argument"), w.in)
}

func TestPopupSendsAGatedOptionOnlyFromItsAcknowledgedOpening(t *testing.T) {
	confirmed := 0
	seeded.CheckInFull(t, func(t *rapid.T) {
		w := &popupWorld{t: t}
		w.open(t)
		voiding := func(event func()) func(*rapid.T) {
			return func(t *rapid.T) {
				if rapid.IntRange(0, 2).Draw(t, "rare") == 2 {
					event()
					w.ticked = false
				}
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"reopen": func(t *rapid.T) {
				if !w.p.List().Open || rapid.Bool().Draw(t, "over an open one") {
					w.open(t)
				}
			},
			"result": func(t *rapid.T) {
				for len(w.late) > 0 {
					i := rapid.IntRange(0, len(w.late)-1).Draw(t, "which")
					deliver := w.late[i]
					w.late = append(w.late[:i:i], w.late[i+1:]...)
					deliver(rapid.SampledFrom([]error{nil, nil, errors.New("no")}).Draw(t, "err"))
				}
			},
			"search": func(t *rapid.T) { w.p.Search(rapid.SampledFrom([]string{"", "ro", "zz"}).Draw(t, "query")) },
			"enter": func(t *rapid.T) {
				w.p.Highlight(w.p.List().Highlight + rapid.IntRange(-1, 1).Draw(t, "step"))
				w.p.PickHighlighted()
			},
			"click":  func(t *rapid.T) { w.p.Pick(rapid.SampledFrom([]int{2, 2, 0, 1, 3}).Draw(t, "row")) },
			"tick":   func(*rapid.T) { w.p.Gate().Acknowledge(true); w.ticked = w.p.Gate().Pending() },
			"untick": voiding(func() { w.p.Gate().Acknowledge(false) }),
			"cancel": voiding(func() { w.p.Cancel() }),
			"lock":   voiding(func() { w.in.Locked = true; w.p.Sync(w.in) }),
			"change": voiding(func() { w.in.Revision += "+"; w.p.Sync(w.in) }),
			"confirm": func(t *rapid.T) {
				before := w.sentRoot
				w.confirming = w.ticked
				if w.p.Gate().Confirm(); w.ticked && w.sentRoot != before+1 {
					t.Fatal("an acknowledged confirm sent nothing")
				}
				w.confirming, w.ticked = false, false
			},
		})
		confirmed += w.sentRoot
	})
	if confirmed == 0 {
		t.Error("no generated sequence got through the gate")
	}
}

func TestAnEarlierLoadChangesNothing(t *testing.T) {
	var loads []func([]SelectOption, error)
	p := Popup{Load: func(done func([]SelectOption, error)) { loads = append(loads, done) }}
	p.Open("", PopupInputs{})
	p.Reload()
	loads[1](testOptions[:1], nil)
	loads[0](testOptions, errors.New("late"))
	if list := p.List(); len(list.Options) != 1 || list.Err != nil {
		t.Errorf("options = %v, error = %v", list.Options, list.Err)
	}
}

func TestAConfirmationDoesNotOutliveItsOptions(t *testing.T) {
	for name, replace := range map[string]func(*Popup){
		"reload":        (*Popup).Reload,
		"reopen":        func(p *Popup) { p.Open("", PopupInputs{}) },
		"reopen locked": func(p *Popup) { p.Open("safe", PopupInputs{Locked: true}) },
	} {
		p := &Popup{
			Load: func(done func([]SelectOption, error)) { done(testOptions, nil) },
			Submit: func(option SelectOption) job.Task {
				return func(func(error)) { t.Errorf("%s: sent %q", name, option.Value) }
			},
		}
		p.Open("", PopupInputs{})
		p.Pick(2)
		p.Gate().Acknowledge(true)
		replace(p)
		p.Gate().Confirm()
	}
}
