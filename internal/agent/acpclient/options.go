//go:build !js

package acpclient

import (
	"cmp"
	"slices"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/transcript"
)

// maxChoices bounds an option's list. OpenCode can offer some hundreds of models.
const maxChoices = 2000

// settings is the part of a reply that lists what can be set. Models is how an agent
// offered them before config options did, and how Gemini CLI still does.
type settings struct {
	SessionID     acp.SessionId             `json:"sessionId"`
	ConfigOptions []acp.SessionConfigOption `json:"configOptions"`
	Modes         *acp.SessionModeState     `json:"modes"`
	Models        *struct {
		CurrentModelID  string
		AvailableModels []struct{ ModelID, Name, Description string }
	}
}

// picker is an option, and the config option that sets it, if one does.
type picker struct {
	transcript.Option
	id acp.SessionConfigId
}

// pickable lists all that the user may set, in the order in which it is set: the
// efforts depend on the model. An id counts only for an option with no category.
var pickable = []struct {
	kind     transcript.OptionKind
	category acp.SessionConfigOptionCategory
	ids      []acp.SessionConfigId
}{
	{transcript.Model, acp.SessionConfigOptionCategoryModel, []acp.SessionConfigId{"model"}},
	{transcript.Effort, acp.SessionConfigOptionCategoryThoughtLevel, []acp.SessionConfigId{"effort", "reasoning_effort"}},
}

func (s settings) pickers() (pickers []picker) {
	mode := modeOption(s.ConfigOptions)
	for _, allowed := range pickable {
		p := picker{Option: transcript.Option{Kind: allowed.kind}}
		i := slices.IndexFunc(s.ConfigOptions, func(option acp.SessionConfigOption) bool {
			o := option.Select
			if o == nil || o.Id == "" || mode != nil && o.Id == mode.Id {
				return false
			}
			return o.Category != nil && *o.Category == allowed.category || o.Category == nil && slices.Contains(allowed.ids, o.Id)
		})
		if i >= 0 {
			option := s.ConfigOptions[i].Select
			p.id, p.Value = option.Id, string(option.CurrentValue)
			for _, choice := range choicesOf(option) {
				p.add(string(choice.Value), choice.Name, *cmp.Or(choice.Description, new("")))
			}
		} else if allowed.kind == transcript.Model && s.Models != nil {
			p.Value = s.Models.CurrentModelID
			for _, model := range s.Models.AvailableModels {
				p.add(model.ModelID, model.Name, model.Description)
			}
		}
		if len(p.Choices) > 0 && len(p.Value) <= maxTitle {
			p.add(p.Value, "", "") // a model from the command line may not be listed
			pickers = append(pickers, p)
		}
	}
	return pickers
}

func (p *picker) add(value, label, description string) {
	if value != "" && len(value) <= maxTitle && (len(p.Choices) < maxChoices || value == p.Value) && !among(p.Choices, value) {
		p.Choices = append(p.Choices, transcript.Choice{
			Value: value, Label: clip.Line(cmp.Or(label, value), 100), Description: clip.Line(description, maxTitle),
		})
	}
}

func among(choices []transcript.Choice, value string) bool {
	return slices.ContainsFunc(choices, func(c transcript.Choice) bool { return c.Value == value })
}

func choicesOf(option *acp.SessionConfigOptionSelect) (choices []acp.SessionConfigSelectOption) {
	if flat := option.Options.Ungrouped; flat != nil {
		return *flat
	}
	if groups := option.Options.Grouped; groups != nil {
		for _, group := range *groups {
			choices = append(choices, group.Options...)
		}
	}
	return choices
}

func optionsOf(pickers []picker) (options []transcript.Option) {
	for _, p := range pickers {
		options = append(options, p.Option)
	}
	return options
}

// setPickers tells the session what can be picked now. A list of config options does
// not replace a model that is set in the older way.
func (l *link) setPickers(pickers []picker) {
	l.picking.Lock()
	defer l.picking.Unlock()
	if old := l.pickers; len(old) > 0 && old[0].id == "" && (len(pickers) == 0 || pickers[0].Kind != transcript.Model) {
		pickers = append(old[:1:1], pickers...)
	}
	l.pickers = pickers
	l.session.SetOptions(optionsOf(pickers))
}

func (l *link) picker(kind transcript.OptionKind) picker {
	l.picking.Lock()
	defer l.picking.Unlock()
	if i := slices.IndexFunc(l.pickers, func(p picker) bool { return p.Kind == kind }); i >= 0 {
		return l.pickers[i]
	}
	return picker{}
}

// missedPick is one that the agent did not take. Its cause is the agent's, if it gave one.
type missedPick struct {
	kind         transcript.OptionKind
	value, cause string
}

// takePicks sets what the user has chosen, and returns what could not be set.
func (l *link) takePicks() (missed []missedPick) {
	chosen := l.session.Chosen()
	for _, allowed := range pickable {
		p, miss := l.picker(allowed.kind), missedPick{kind: allowed.kind, value: chosen[allowed.kind]}
		if miss.value == "" || miss.value == p.Value {
			continue
		}
		if among(p.Choices, miss.value) {
			if err := l.pick(p, miss.value); err != nil {
				miss.cause = causeOf(err)
			}
		}
		if l.picker(allowed.kind).Value != miss.value {
			missed = append(missed, miss)
		}
	}
	return missed
}

func (l *link) pick(p picker, value string) error {
	if p.id == "" {
		_, err := call[struct{}](l.rpc, "session/set_model", map[string]string{"sessionId": string(l.id), "modelId": value})
		if err == nil {
			p.Value = value
			l.picking.Lock()
			others := slices.Clone(l.pickers[1:])
			l.picking.Unlock()
			l.setPickers(append([]picker{p}, others...))
		}
		return err
	}
	now, err := l.setOption(p.id, value)
	if err == nil {
		l.setPickers(now.pickers())
	}
	return err
}

func (l *link) setOption(id acp.SessionConfigId, value string) (settings, error) {
	return call[settings](l.rpc, acp.AgentMethodSessionSetConfigOption, acp.SetSessionConfigOptionRequest{
		ValueId: &acp.SetSessionConfigOptionValueId{SessionId: l.id, ConfigId: id, Value: acp.SessionConfigValueId(value)},
	})
}

// tellMissed says which picks a prompt goes without, unless the last did too.
func (l *link) tellMissed(missed []missedPick) {
	for _, miss := range missed {
		switch value := clip.Line(miss.value, 100); {
		case slices.Contains(l.missed, miss):
		case miss.kind == transcript.Model:
			l.feed.notice("", l.agent.text("notice.model", "Value", value), miss.cause)
		default:
			l.feed.notice("", l.agent.text("notice.effort", "Value", value), miss.cause)
		}
	}
	l.missed = missed
}
