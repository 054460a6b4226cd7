//go:build !js

package host

import (
	"maps"
	"slices"
	"strings"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/transcript"
)

// offer is what a session's agent has said that it can do. The host's mu guards it.
type offer struct {
	commands    []wire.AgentCommand
	options     []transcript.Option
	takesImages bool
	// heard is set once the agent has started, and settled once it has had its chance
	// to list its commands.
	heard, settled bool
}

func (o *offer) complete() bool { return o.heard && (o.settled || o.commands != nil) }

// agentSide is agent.Session. An agent that has been replaced still has its own
// offer, so nothing that it says late is taken for its successor's.
type agentSide struct {
	*session
	to *offer
}

func (a agentSide) SetCommands(commands []agent.Command) {
	offered := make([]wire.AgentCommand, len(commands))
	for i, command := range commands {
		offered[i] = wire.AgentCommand(command)
	}
	a.host.apply(func() { a.to.commands = offered })
}

func (a agentSide) SetOptions(options []transcript.Option) {
	a.host.apply(func() { a.to.options = slices.Clone(options) })
}

func (a agentSide) SetTakesImages(takes bool) {
	a.host.apply(func() { a.to.takesImages, a.to.heard = takes, true })
}

func (a agentSide) SetUsage(usage transcript.Usage) {
	a.report(func(record *store.Session) { record.Usage = usage })
}

func (a agentSide) SetTitle(title string) {
	if title = titleFrom(title); title != "" {
		a.report(func(record *store.Session) { record.AutoTitle = title })
	}
}

// report changes the record of a session that has had a message.
func (a agentSide) report(change func(*store.Session)) {
	defer a.host.changes.Stream()
	a.host.mu.Lock()
	defer a.host.mu.Unlock()
	if a.to == a.offer && !a.emptyLocked() && !a.deletedLocked() {
		change(&a.record)
		a.markUnsavedLocked()
	}
}

// titleFrom returns the start of a text's first line.
func titleFrom(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return clip.Line(line, limits.AutoTitle)
}

// promptedLocked is called as a prompt's turn begins.
func (s *session) promptedLocked(prompt transcript.Entry) {
	if s.record.AutoTitle != "" {
		return
	}
	// A command, such as /plan, says nothing of what the session is about.
	title := titleFrom(prompt.Text)
	if word, rest, _ := strings.Cut(title, " "); slices.ContainsFunc(s.offer.commands, func(c wire.AgentCommand) bool { return "/"+c.Name == word }) {
		title = rest
	}
	s.record.AutoTitle = title
}

// Chosen returns what the user has picked.
func (s *session) Chosen() map[transcript.OptionKind]string {
	s.host.mu.Lock()
	defer s.host.mu.Unlock()
	return maps.Clone(s.record.Chosen)
}

// optionsLocked returns the agent's options, each with any pick that it has yet to take.
func (s *session) optionsLocked() (options []transcript.Option) {
	for _, option := range s.offer.options {
		if chosen := s.record.Chosen[option.Kind]; chosen != option.Value && offers(option, chosen) {
			option.Next = chosen
		}
		options = append(options, option)
	}
	return options
}

func offers(option transcript.Option, value string) bool {
	return slices.ContainsFunc(option.Choices, func(c transcript.Choice) bool { return c.Value == value })
}

// SetOption picks one of the values that a session's agent offers. The agent takes
// it now, or if it is at work, with its next prompt.
func (h *Host) SetOption(id string, kind transcript.OptionKind, value string) error {
	h.mu.Lock()
	s, err := h.findLocked(id)
	if err == nil && !slices.ContainsFunc(s.offer.options, func(o transcript.Option) bool { return o.Kind == kind && offers(o, value) }) {
		err = refuse(control.NotFound, "option.unknown")
	}
	h.mu.Unlock()
	if err != nil {
		return err
	}
	_, err = h.edit(id, func(record *store.Session) {
		chosen := map[transcript.OptionKind]string{}
		maps.Copy(chosen, record.Chosen)
		chosen[kind], record.Chosen = value, chosen
	})
	if err != nil {
		return err
	}
	return h.Prepare(id)
}
