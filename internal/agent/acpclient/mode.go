//go:build !js

package acpclient

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/preset"
)

// modeControl is how a session's mode is set: through a config option, which ACP
// prefers, or else through session/set_mode.
type modeControl struct {
	option  acp.SessionConfigId
	offered []string
}

func controlOf(options []acp.SessionConfigOption, state *acp.SessionModeState) (control modeControl) {
	if option := modeOption(options); option != nil {
		control.option = option.Id
		for _, choice := range choicesOf(option) {
			control.offered = append(control.offered, string(choice.Value))
		}
	} else if state != nil {
		for _, mode := range state.AvailableModes {
			control.offered = append(control.offered, string(mode.Id))
		}
	}
	return control
}

// modeOption goes by id first, since a category is optional and may be shared.
func modeOption(options []acp.SessionConfigOption) (found *acp.SessionConfigOptionSelect) {
	for _, option := range options {
		switch s := option.Select; {
		case s == nil:
		case s.Id == "mode":
			return s
		case found == nil && s.Category != nil && *s.Category == acp.SessionConfigOptionCategoryMode:
			found = s
		}
	}
	return found
}

var modeInChat = regexp.MustCompile(`^\s*\[MODE_UPDATE\] (\S+)\s*$`)

// modeIn returns the mode that an update reports, in any of the three ways.
func (p profile) modeIn(u acp.SessionUpdate) (mode string, ok bool) {
	switch {
	case u.CurrentModeUpdate != nil:
		return string(u.CurrentModeUpdate.CurrentModeId), true
	case u.ConfigOptionUpdate != nil:
		if option := modeOption(u.ConfigOptionUpdate.ConfigOptions); option != nil {
			return string(option.CurrentValue), true
		}
	case u.AgentMessageChunk != nil && p.modeInChat:
		if match := modeInChat.FindStringSubmatch(textOf(u.AgentMessageChunk.Content)); match != nil {
			return match[1], true
		}
	}
	return "", false
}

// askingMode returns the agent's mode below Full access.
func (l *link) askingMode() string {
	if l.confined {
		return cmp.Or(l.agent.modes.confined, l.agent.modes.asking)
	}
	return l.agent.modes.asking
}

// modeFor returns the mode in which the agent takes a prompt.
func (l *link) modeFor(under preset.Name) string {
	switch modes := l.agent.modes; {
	case l.agent.planning.Load():
		return planMode
	case under != preset.FullAccess:
		return l.askingMode()
	case slices.Contains(l.control.offered, modes.full):
		return modes.full
	default:
		// Claude withholds its top mode from root. Less than the preset is safe.
		return cmp.Or(modes.fallback, modes.asking)
	}
}

// exceeds reports whether a mode would keep from the host what a preset has it hear.
func (l *link) exceeds(mode string, under preset.Name) bool {
	return under != preset.FullAccess && !l.agent.modes.asks(mode)
}

// govern puts the agent in a preset's mode. It asks even if the agent seems to be
// there already, since not every change is reported.
func (l *link) govern(under preset.Name) error {
	if !l.agent.known() {
		return nil
	}
	l.setting.Lock()
	defer l.setting.Unlock()
	l.mu.Lock()
	first := !l.listening
	l.guarded, l.rose = false, false
	l.mu.Unlock()

	mode := l.modeFor(under)
	if full := l.agent.modes.full; first && under == preset.FullAccess && !slices.Contains(l.control.offered, full) {
		l.feed.notice("", l.agent.text("notice.withheld", "Mode", full), "")
	}
	// Twice, since a report of the mode that it started in may still be on its way.
	var reported string
	for range 2 {
		l.mu.Lock()
		l.mode = mode
		l.mu.Unlock()
		confirmed, err := l.setMode(mode)
		if err != nil {
			return modeError{err}
		}
		l.mu.Lock()
		reported = confirmed
		if l.exceeds(l.mode, under) {
			reported = l.mode
		}
		guarded := !l.exceeds(reported, under)
		l.guarded = guarded
		l.mu.Unlock()
		if guarded {
			return nil
		}
	}
	return modeError{fmt.Errorf("mode = %q", clip.Line(reported, 100))}
}

// setMode returns the mode that the agent says it is now in.
func (l *link) setMode(mode string) (confirmed string, err error) {
	if l.control.option == "" {
		_, err := call[acp.SetSessionModeResponse](l.rpc, acp.AgentMethodSessionSetMode, acp.SetSessionModeRequest{
			SessionId: l.id, ModeId: acp.SessionModeId(mode),
		})
		return mode, err
	}
	response, err := l.setOption(l.control.option, mode)
	if option := modeOption(response.ConfigOptions); option != nil {
		confirmed = string(option.CurrentValue)
	}
	return cmp.Or(confirmed, mode), err
}

// modeReported undoes an unasked rise. An agent that will not come down is killed.
func (l *link) modeReported(mode string) {
	l.mu.Lock()
	l.mode = mode
	under, current, again := l.under, l.current, l.rose
	rise := l.guarded && l.exceeds(mode, under)
	if rise {
		// One rise may be reported in more than one way.
		l.rose, l.guarded = true, false
	}
	l.mu.Unlock()
	if !rise {
		if current != nil && l.agent.modes.plans {
			l.planReported(mode, under)
		}
		return
	}
	if again {
		l.kill(errRose)
		return
	}
	if current != nil {
		current.stop(errRose)
	}
	l.fail("notice.rose", "Mode", clip.Line(mode, 100), "Preset", under.Label())
	l.tasks.Go(func() {
		defer l.killAfter(l.agent.timeouts.cancel, errRose)()
		l.setting.Lock()
		defer l.setting.Unlock()
		confirmed, err := l.setMode(l.modeFor(under))
		if err != nil || l.exceeds(confirmed, under) {
			l.kill(errRose)
		}
		l.mu.Lock()
		defer l.mu.Unlock()
		l.guarded = true
	})
}
