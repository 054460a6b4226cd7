//go:build !js

package host_test

import (
	"errors"
	"testing"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

func (r *rig) offer(carryOut func() error) {
	r.t.Helper()
	session, err := r.AgentSession(r.id)
	r.must(err)
	session.Offer(transcript.Entry{Text: "offer"}, carryOut)
}

func (r *rig) never() error {
	r.t.Error("an offer was carried out")
	return nil
}

func TestAnOfferStandsAndHoldsNothingUp(t *testing.T) {
	run(t, func(r *rig) {
		r.offer(func() error {
			r.expectTranscript("offer:running a b notice notice")
			r.expect(r.Resolve(r.t.Context(), control.User, 1, wire.Reject), control.NotFound)
			_, err := r.RenameSession(r.id, "it takes both locks")
			return err
		})
		r.expectStatus("idle [1]")
		r.prompt(control.User, "a")
		r.expectStatus("working [1]")
		r.endTurn(nil)
		r.prompt(control.User, "b")
		r.must(r.Stop(r.id))
		r.must(r.configure(preset.ReadOnly))
		r.expectStatus("idle [1]")
		r.must(r.answer(1, wire.Approve))
		r.expectTranscript("offer:approved a b notice notice")
	})
}

func TestAnOfferThatFailsDoesNotReadAsDone(t *testing.T) {
	run(t, func(r *rig) {
		r.offer(func() error { return errors.New("the name is taken") })
		r.offer(r.never)
		r.expect(r.answer(1, wire.Approve), control.Internal)
		r.expect(r.answer(1, wire.Approve), control.NotFound)
		r.must(r.answer(2, wire.Reject))
		r.expectTranscript("offer:failed offer:rejected notice:failed")
	})
}

func TestOffersAreBoundedAndGoWithTheirSession(t *testing.T) {
	run(t, func(r *rig) {
		for range limits.WaitingOffers + 1 {
			r.offer(r.never)
		}
		if last := r.entry(limits.WaitingOffers); r.newest() != limits.WaitingOffers || last.Kind != transcript.Notice {
			r.t.Errorf("past the limit: %+v", last)
		}
		session, err := r.AgentSession(r.id)
		r.must(err)
		r.must(r.DeleteSession(r.t.Context(), r.id))
		session.Offer(transcript.Entry{}, r.never)
		for _, id := range []int{1, limits.WaitingOffers + 1} {
			r.expect(r.answer(id, wire.Approve), control.NotFound)
		}
	})
}
