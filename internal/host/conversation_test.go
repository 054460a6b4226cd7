//go:build !js

package host_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/host"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

func (r *rig) shown() wire.State {
	r.t.Helper()
	synctest.Wait()
	snapshot, err := r.Look(wire.View{Session: r.id}, new(host.Cursor))
	r.must(err)
	return snapshot.State
}

func (r *rig) expectShown(got, want any) {
	r.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		r.t.Errorf("got %v, want %v", got, want)
	}
}

func TestATitleIsTheUsersOrTheAgentsOrTheFirstMessage(t *testing.T) {
	run(t, func(r *rig) {
		r.must(r.Prepare(r.id))
		r.session.SetCommands([]agent.Command{{Name: "plan"}})
		r.prompt(control.User, "/plan")
		r.endTurn(nil)
		r.prompt(control.User, "\n /plan Fix  the \x1b[1mcart\r\nand more")
		r.endTurn(nil)
		r.prompt(control.User, "second")
		r.expectShown(r.shown().Session.Title, "Fix the cart")
		r.session.SetTitle(" ")
		r.expectShown(r.shown().Session.Title, "Fix the cart")
		r.session.SetTitle("Cart totals")
		r.expectShown(r.Sessions()[0].AutoTitle, true)
		r.expectShown(r.shown().Session.Title, "Cart totals")

		_, err := r.RenameSession(r.id, "Mine")
		r.must(err)
		r.session.SetTitle("Later")
		r.session.SetUsage(transcript.Usage{Used: 1, Size: 2})
		r.endTurn(nil)
		r.crash()
		r.expectShown([]any{r.shown().Session.Title, r.Sessions()[0].AutoTitle, r.shown().Usage.Size}, "[Mine false 2]")
	})
}

func (r *rig) needs() (needs []string) {
	for _, need := range r.shown().Needs {
		needs = append(needs, fmt.Sprint(need.Number, map[bool]string{true: " waits", false: " ended"}[need.Waiting]))
	}
	return needs
}

func TestATurnIsUnseenUntilSomeoneLooks(t *testing.T) {
	run(t, func(r *rig) {
		stop := r.Watch(r.id)
		r.prompt(control.User, "watched")
		r.endTurn(nil)
		stop()
		r.prompt(control.User, "stopped")
		r.must(r.Stop(r.id))
		r.expectShown(r.needs(), "[]")

		r.prompt(control.User, "first")
		r.prompt(control.User, "queued")
		r.endTurn(nil)
		r.expectShown(r.needs(), "[]")
		r.ask()
		r.ask()
		r.expectShown(r.needs(), "[1 waits]")
		r.endTurn(nil)
		r.crash()
		r.expectShown(r.needs(), "[1 ended]")
		r.Watch(r.id)()
		r.expectShown(r.needs(), "[]")

		r.prompt(control.User, "deleted")
		r.endTurn(nil)
		r.must(r.DeleteSession(t.Context(), r.id))
		r.expectShown(r.needs(), "[]")
	})
}

func TestATurnThatWasCutShortSaysSo(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(control.User, "stopped")
		r.must(r.Stop(r.id))
		synctest.Wait()
		r.crash()
		r.expectShown([]any{r.entry(1).Note["en"], r.needs()}, "[The turn was stopped. []]")
		for i, restart := range []func(){r.crash, func() { r.close(); r.open() }} {
			r.prompt(control.User, "cut off")
			restart()
			r.expectShown([]any{r.entry(3 + 2*i).Status, r.needs()}, "[failed [1 ended]]")
			r.Watch(r.id)()
		}
		r.close()
		r.open()
		s, err := r.Session(r.id)
		r.expectShown([]any{s.Entries, err, r.needs()}, "[6 <nil> []]")
	})
}

func TestOnlyAFittingAnswerEndsAQuestion(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(control.User, "go")
		var answers transcript.Answers
		var status transcript.Status
		question := func() {
			started(func() bool {
				answers, status = r.session.Question(r.t.Context(), transcript.Entry{Fields: []transcript.Field{{Name: "n", Type: transcript.Integer}}})
				return true
			})
		}
		question()
		r.expect(r.answer(1, wire.Approve), control.InvalidParams)
		r.expect(r.Answer(1, transcript.Answers{"n": {"x"}}), control.InvalidParams)
		r.must(r.configure(preset.FullAccess))
		r.must(r.Answer(1, transcript.Answers{"n": {" 2"}, "unasked": {"x"}}))
		r.expect(r.Answer(1, nil), control.NotFound)
		synctest.Wait()
		r.expectShown([]any{answers, status}, "[map[n:[2]] approved]")

		question()
		r.must(r.answer(2, wire.Reject))
		r.expectShown(status, transcript.Rejected)

		request := r.ask()
		r.expect(r.Answer(3, nil), control.InvalidParams)
		r.expectAnswers("waiting", request)
		question()
		r.must(r.Stop(r.id))
		synctest.Wait()
		r.expectShown(status, transcript.Stopped)
	})
}

func TestOnlyAnOfferedValueCanBePicked(t *testing.T) {
	run(t, func(r *rig) {
		model := transcript.Option{Kind: transcript.Model, Value: "a", Choices: []transcript.Choice{{Value: "a"}, {Value: "b"}}}
		r.must(r.Prepare(r.id))
		r.session.SetOptions([]transcript.Option{model})
		r.expect(r.SetOption(r.id, transcript.Model, "yolo"), control.NotFound)
		r.expect(r.SetOption(r.id, transcript.Effort, "b"), control.NotFound)
		r.must(r.SetOption(r.id, transcript.Model, "b"))
		r.expectShown([]any{r.shown().Options[0].Next, r.session.Chosen()}, "[b map[model:b]]")

		replaced := r.session
		r.must(r.SetAgent(r.id, agent.Spec{Args: []string{"known"}}.ID()))
		replaced.SetOptions([]transcript.Option{model})
		r.expectShown([]any{r.shown().Options, replaced.Chosen(), r.stopped.Load()}, "[[] map[] 1]")
		r.prompt(control.User, "go")
		r.expectShown(r.opened, "known in work")
	})
}

func (r *rig) search(words string) (found []string) {
	r.t.Helper()
	result, err := r.Search(r.t.Context(), words, "")
	r.must(err)
	for _, hit := range result.Hits {
		found = append(found, fmt.Sprint(hit.Number, ":", hit.Seq))
	}
	if result.More {
		found = append(found, "more")
	}
	return found
}

func TestSearchFollowsTheTranscripts(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(control.User, "先备份")
		seq := r.session.Append(transcript.Entry{Kind: transcript.Reply, Text: "half"})
		r.expectShown(r.search("备份"), "[1:-1 1:0]")
		r.expectShown(r.search("whole"), "[]")
		r.session.Update(transcript.Entry{Seq: seq, Kind: transcript.Reply, Text: "Whole"})
		r.expectShown(r.search("whole"), "[1:1]")
		r.endTurn(nil)
		r.crash()

		other, err := r.create(control.User)
		r.must(err)
		r.must(r.send(control.User, other.ID, "many"))
		synctest.Wait()
		for range 2 * limits.SearchHits {
			r.session.Append(transcript.Entry{Kind: transcript.Reply, Text: "whole"})
		}
		if found := strings.Join(r.search("whole"), " "); !strings.Contains(found, "1:1") || !strings.Contains(found, "2:100 2:99") || !strings.HasSuffix(found, "more") {
			t.Errorf("found %s", found)
		}
		r.must(r.DeleteSession(t.Context(), other.ID))
		r.expectShown(r.search("whole"), "[1:1]")
	})
}
