package command

import (
	"strings"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
)

func (v *PopupSelectView) state(t locales.Messages) string {
	switch list := v.popup.List(); {
	case v.popup.Busy():
		return t.Get("command.selecting", "Option", v.selecting)
	case v.Argument != "":
		return dom.Either(list.Loading, t.Get("command.loading"), "")
	case list.Loading:
		return t.Get("command.loading")
	case !list.Open || list.Err != nil || len(list.Matches) > 0:
		return ""
	case len(list.Options) == 0:
		return t.Get("command.empty")
	}
	return t.Get("command.noMatch")
}

func (v *PopupSelectView) problem(t locales.Messages) string {
	switch p, list := &v.popup, v.popup.List(); {
	case list.Err != nil:
		return t.Get("command.loadFailed", "Cause", t.Error(list.Err))
	case p.Err() != nil:
		return t.Failure("command.selectFailed", p.Err())
	case list.Invalid != nil:
		return t.Error(list.Invalid)
	case list.Unresolved:
		return t.Get("command.unknownOption", "Argument", excerpt(list.Argument), "Choices", choices(t, list.Options))
	}
	return ""
}

// choices lists options for an error message, up to as many as can be read.
func choices(t locales.Messages, options []SelectOption) string {
	const most = 12
	var names []string
	for _, o := range options[:min(len(options), most)] {
		names = append(names, dom.Either(o.Label == o.Value || o.Value == "", o.Label, o.Label+" ("+o.Value+")"))
	}
	if len(options) > most {
		names = append(names, t.Plural("command.more", len(options)-most))
	}
	return strings.Join(names, t.Get("command.separator"))
}

// excerpt shortens what was typed, for quoting back.
func excerpt(typed string) string {
	const most = 60
	if runes := []rune(typed); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return typed
}
