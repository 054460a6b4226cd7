//go:build js

package conversation_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/internal/fake"
	"github.com/interlock/interlock/ui/uitest"
)

func TestSearchPicksOnlyFromTheAnswerToWhatWasTyped(t *testing.T) {
	var backend fake.Backend[string]
	var picked []string
	page := uitest.MountFunc(t, func() app.UI {
		return &conversation.Search{
			Find: func(words string) (found transcript.Found, err error) {
				if err = backend.Call(words); err == nil && words != "" && words != "无" {
					found.Hits = []transcript.Hit{{Number: 1, Before: "<b>", Match: words, After: "1"}, {Number: 2, Title: "Cart", Match: words, After: "2"}}
				}
				return found, err
			},
			OnPick: func(hit transcript.Hit) { picked = append(picked, hit.Match+hit.After) },
		}
	}, styles...)
	field := page.Role("combobox", "Search").ExpectFocused()

	field.Type("a")
	page.Role("status").ExpectText("Searching…")
	backend.Answer(page, nil)
	page.Type("bc")
	backend.Answer(page, nil)
	page.Press("Enter")
	backend.Answer(page, nil)
	page.Role("option").Nth(0).ExpectText("<b>abc1 #1 Untitled").ExpectAttr("aria-selected", "true")
	page.Press("ArrowUp", "Enter")
	page.Role("option", "*Untitled").Click()
	page.ExpectAccessible()

	field.Fill("")
	backend.Answer(page, errors.New("no host"))
	page.Role("alert").ExpectText("The search failed. no host")
	page.Compose("wu").Accept("无")
	backend.Answer(page, nil)
	page.Role("status").ExpectText("Nothing has “无”.")
	page.Press("Enter")
	backend.Expect(t, "", "a", "abc", "", "无")
	if want := []string{"abc1", "abc2", "abc1"}; !slices.Equal(picked, want) {
		t.Errorf("picked %q, want %q", picked, want)
	}
}
