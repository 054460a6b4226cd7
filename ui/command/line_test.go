package command

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/testkit/seeded"
	"github.com/interlock/interlock/locales"
)

func TestParseLine(t *testing.T) {
	for draft, want := range map[string]line{
		"/":                                   {nameOnly: true},
		"/Permission":                         {name: "permission", nameOnly: true},
		"/permission  ":                       {name: "permission"},
		" \ufeff/permission\tFull access\r\n": {name: "permission", argument: "Full access"},
		"／permission\u3000a/b":                {name: "permission", argument: "a/b"},
	} {
		if got, ok := parseLine(draft); !ok || got != want {
			t.Errorf("parseLine(%q) = %+v, %v; want %+v", draft, got, ok, want)
		}
	}
	for _, draft := range []string{"", "ls /", "echo\n/permission"} {
		if got, ok := parseLine(draft); ok {
			t.Errorf("parseLine(%q) = %+v, want no command", draft, got)
		}
	}
}

func TestAnySpellingResolvesToItsOption(t *testing.T) {
	options := []SelectOption{{Value: "read-only", Label: "Read Only"}, {Value: "danger-full-access", Label: "Full access"}}
	blanks := rapid.SampledFrom([]string{"", "", " ", "\t ", "\u00a0", "\u200b", "\r\n"})
	seeded.Check(t, func(t *rapid.T) {
		want := rapid.IntRange(0, 1).Draw(t, "option")
		draft := blanks.Draw(t, "lead") + "/PERMISSION "
		for _, r := range rapid.SampledFrom([]string{options[want].Value, options[want].Label}).Draw(t, "name") {
			draft += string(unicode.To(rapid.IntRange(unicode.UpperCase, unicode.LowerCase).Draw(t, "case"), r)) + blanks.Draw(t, "blank")
		}
		typed, _ := parseLine(draft)
		if got, ok := resolve(options, typed.argument); typed.name != "permission" || !ok || got != want {
			t.Fatalf("%q gives %+v, option %d, %v", draft, typed, got, ok)
		}
	})
}

func TestResolveRefusesToGuess(t *testing.T) {
	options := []SelectOption{{Value: "a-b", Label: "One"}, {Value: "ab", Label: "Two"}, {Label: "No value"}}
	for _, argument := range []string{"A B", "On", "One Two", "-"} {
		if i, ok := resolve(options, argument); ok {
			t.Errorf("%q resolved to %d", argument, i)
		}
	}
	if i, ok := resolve(options, "ab"); !ok || i != 1 {
		t.Errorf("an exact value resolved to %d, %v", i, ok)
	}
}

func TestAccentsCountOnlyWhereTheyTellOptionsApart(t *testing.T) {
	options := []SelectOption{{Value: "1", Label: "Équateur"}, {Value: "2", Label: "Côte"}, {Value: "3", Label: "Côté"}, {Value: "4", Label: "Mur"}, {Value: "5", Label: "Mûr"}, {}}
	for argument, want := range map[string]int{"equateur": 0, "E\u0301QUA TEUR": 0, "côte": 1, "CÔTÉ": 2, "mur": 3, "mûr": 4, "５": 4} {
		if i, ok := resolve(options, argument); !ok || i != want {
			t.Errorf("%q resolved to %d, %v; want %d", argument, i, ok, want)
		}
	}
	for _, argument := range []string{"cote", "mür", "\u0301"} {
		if i, ok := resolve(options, argument); ok {
			t.Errorf("%q resolved to %d", argument, i)
		}
	}
}

func TestALaterCommandCannotTakeAName(t *testing.T) {
	commands := []Command{{Name: "plan-all"}, {Name: "plan", Description: locales.Plain("first")}, {Name: "PLAN"}, {Name: "other"}}
	if got := offers(commands, "plan"); len(got) != 2 || got[0].Description == nil {
		t.Errorf("offers = %+v", got)
	}
}

func TestNarrowingASearchGivesWhatAFreshOneWould(t *testing.T) {
	word := rapid.StringMatching("[aAe é]{0,4}")
	plain := strings.NewReplacer("A", "a", "é", "e").Replace
	seeded.Check(t, func(t *rapid.T) {
		options := rapid.SliceOf(rapid.Custom(func(t *rapid.T) SelectOption {
			return SelectOption{Label: word.Draw(t, "label"), Detail: locales.Plain(word.Draw(t, "detail")), Value: word.Draw(t, "value")}
		})).Draw(t, "options")
		var f filter
		f.index(options, "en")
		for _, typed := range rapid.SliceOf(word).Draw(t, "queries") {
			f.search(typed)
			var want []int
			for i, o := range options {
				if slices.ContainsFunc([]string{o.Label, o.Detail["en"], o.Value}, func(field string) bool {
					return strings.Contains(plain(field), plain(strings.TrimSpace(typed)))
				}) {
					want = append(want, i)
				}
			}
			if at := slices.IndexFunc(want, func(i int) bool { return f.query != "" && searchable(options[i].Label) == f.query }); at > 0 {
				want = slices.Concat(want[at:at+1], want[:at], want[at+1:])
			}
			if !slices.Equal(f.matches, want) {
				t.Fatalf("%q matches %v, want %v", typed, f.matches, want)
			}
		}
	})
}
