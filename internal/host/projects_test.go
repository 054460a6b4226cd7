//go:build !js

package host_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/host"
	"github.com/interlock/interlock/internal/wire"
)

func (r *rig) state() wire.State { return r.look(wire.View{Session: r.id}, &host.Cursor{}).State }

func (r *rig) expectOpened(want string) {
	r.t.Helper()
	if r.opened != want {
		r.t.Errorf("the prompt went to %s, want %s", r.opened, want)
	}
}

func TestASessionKeepsItsFolderAndAgentWhateverTheFlags(t *testing.T) {
	run(t, func(r *rig) {
		r.workspace, r.agent = r.folder("shop"), "coder --fast"
		r.crash()
		inShop, err := r.create(plugin)
		r.must(err)

		r.workspace, r.agent = r.folder("blog"), ""
		r.crash()
		inBlog, err := r.create(plugin)
		r.must(err)
		for id, want := range map[string]string{r.id: "sh in work", inShop.ID: "coder --fast in shop", inBlog.ID: "sh in blog"} {
			r.id = id
			r.prompt(control.User, "carry on")
			r.expectOpened(want)
		}
	})
}

func TestOnlyAnEmptySessionTakesAnotherAgent(t *testing.T) {
	run(t, func(r *rig) {
		r.agent = "mine"
		r.crash()
		ids := map[string]string{}
		for _, choice := range r.state().Agents {
			ids[choice.Name+choice.Line] = choice.ID
		}
		if len(ids) != 3 || ids["minemine"] == "" {
			r.t.Fatalf("choices = %v", ids)
		}
		r.uninstalled.Store("known", true)
		r.expect(r.SetAgent(r.id, ids["known"]), control.NotFound)
		r.expect(r.SetAgent(r.id, "rm -rf ~"), control.NotFound)
		r.diskFull.Store(true)
		r.expect(r.SetAgent(r.id, ids["minemine"]), control.StorageFailed)
		if state := r.state(); len(state.Agents) != 2 || state.Session.Agent.Name != "sh" {
			r.t.Errorf("state = %+v", state)
		}
		r.diskFull.Store(false)
		r.must(r.SetAgent(r.id, ids["minemine"]))

		r.agent = ""
		r.crash()
		r.prompt(control.User, "a")
		r.expectOpened("mine in work")
		if r.expect(r.SetAgent(r.id, ids["sh"]), control.Conflict); r.state().Agents != nil {
			r.t.Error("a session that has begun is offered agents")
		}
	})
}

func TestASessionThatLacksItsFolderOrAgentRunsNothing(t *testing.T) {
	for missing, c := range map[string]struct{ take, restore func(*rig) }{
		"no such folder":      {func(r *rig) { r.must(os.Remove(r.workspace)) }, func(r *rig) { r.folder("work") }},
		"sh is not installed": {func(r *rig) { r.uninstalled.Store("sh", true) }, func(r *rig) { r.uninstalled.Clear() }},
	} {
		run(t, func(r *rig) {
			r.prompt(control.User, "a")
			r.prompt(control.User, "queued")
			c.take(r)
			r.endTurn(nil)
			r.expect(r.send(control.User, r.id, "refused"), control.NotFound)
			r.expectRan("a")
			r.expectTranscript("a queued notice:failed")
			if said := r.state().Missing["en"]; !strings.Contains(said, missing) {
				r.t.Errorf("it says %q, want %q", said, missing)
			}
			if c.restore(r); r.state().Missing != nil {
				r.t.Error("it is still missing")
			}
			r.prompt(control.User, "b")
			r.expectRan("b")
		})
	}
}

// rows spells out a list, a word for each row.
func rows(list wire.List) (words []string) {
	for _, p := range list.Projects {
		words = append(words, p.Name)
		for i, s := range p.Sessions {
			words = append(words, fmt.Sprintf("%d(%d/%d)", s.Number, p.From+i+1, p.Total))
		}
	}
	return words
}

func (r *rig) list(from, count int) wire.List {
	return r.look(wire.View{ListFrom: from, ListCount: count}, &host.Cursor{}).List
}

func (r *rig) expectRows(want string) {
	r.t.Helper()
	if got := strings.Join(rows(r.list(0, 100)), " "); got != want {
		r.t.Errorf("rows = %q, want %q", got, want)
	}
}

func TestProjectsAreAddedListedAndRemoved(t *testing.T) {
	run(t, func(r *rig) {
		user := control.Call{Caller: control.User}
		first, second := r.folder("a/web"), r.folder("b/web")
		_, err := r.CreateSession(user, first, "")
		r.expect(err, control.NotFound)
		for _, typed := range []string{first, second + "/", first} {
			_, err := r.AddProject(typed)
			r.must(err)
		}
		_, err = r.CreateSession(user, first, "")
		r.must(err)
		r.crash()
		r.expectRows("b/web a/web 2(1/1) work 1(1/1)")

		r.must(r.DeleteSession(r.t.Context(), r.id))
		r.expect(r.RemoveProject(first), control.Conflict)
		r.expect(r.RemoveProject(r.workspace), control.Conflict)
		r.must(r.RemoveProject(second))
		r.crash()
		r.expectRows("work web 2(1/1)")
	})
}

func TestAnyRunOfTheListIsASliceOfTheWhole(t *testing.T) {
	run(t, func(r *rig) {
		random := rand.New(rand.NewPCG(1, 0))
		for i := range 5 {
			dir, err := r.AddProject(r.folder(fmt.Sprint("p", i)))
			r.must(err)
			for range random.IntN(5) {
				_, err := r.CreateSession(control.Call{Caller: control.User}, dir, "")
				r.must(err)
			}
		}
		whole := rows(r.list(0, 100))
		for from := range len(whole) + 2 {
			for count := 1; count < 8; count++ {
				list, want := r.list(from, count), slices.Clone(whole[min(from, len(whole)):min(from+count, len(whole))])
				start := min(from, len(whole))
				for heading := from; len(want) > 0 && strings.Contains(want[0], "("); heading-- {
					if !strings.Contains(whole[heading], "(") {
						want, start = append([]string{whole[heading]}, want...), from-1
					}
				}
				if !slices.Equal(rows(list), want) || list.From != start || list.Rows != len(whole) {
					r.t.Fatalf("%d rows from %d of %q: got %q from %d", count, from, whole, rows(list), list.From)
				}
			}
		}
	})
}
