// Package pages is the gallery itself: its list of pages, and the frame around them.
package pages

//go:generate go run github.com/interlock/interlock/locales/generate

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/examples/gallery/admin"
	"github.com/interlock/interlock/examples/gallery/demos"
	"github.com/interlock/interlock/locales"
)

// page shows one component. The first has no path, and is the overview.
type page struct {
	path, bundle, title string
	demos               func(locales.Locale) []demo
}

// demo is an example, and the name of its file.
type demo struct {
	file string
	ui   app.UI
}

var services = admin.NewBackend()

var pages = []page{
	{"", "", "Interlock", func(l locales.Locale) []demo {
		return []demo{{"confirm", &demos.Confirm{Locale: l}}}
	}},
	{"admin", "", "Admin app", func(l locales.Locale) []demo {
		return []demo{{"admin", &admin.App{Backend: services, Lang: l.Lang}}}
	}},
	{"button", "primitives", "Button", func(l locales.Locale) []demo {
		return []demo{{"buttons", &demos.Buttons{Locale: l}}, {"guarded", &demos.Guarded{Locale: l}}}
	}},
	{"menu", "primitives", "Menu", func(l locales.Locale) []demo {
		return []demo{{"menus", &demos.Menus{Locale: l}}, {"actions", &demos.Actions{Locale: l}}}
	}},
	{"modal", "primitives", "Modal", func(l locales.Locale) []demo {
		return []demo{{"dialog", &demos.Dialog{Locale: l}}, {"stacked", &demos.Stacked{Locale: l}}}
	}},
	{"risk-confirmation", "primitives", "RiskConfirmation", func(l locales.Locale) []demo {
		return []demo{{"confirm", &demos.Confirm{Locale: l}}, {"task", &demos.Task{Locale: l}}, {"type_name", &demos.TypeName{Locale: l}}}
	}},
	{"popup-select", "command", "PopupSelectView", func(l locales.Locale) []demo {
		return []demo{{"popup", &demos.Popup{Locale: l}}}
	}},
	{"palette", "command", "Palette", func(l locales.Locale) []demo {
		return []demo{{"commands", &demos.Commands{Locale: l}}}
	}},
	{"permission-select", "conversation", "PermissionSelect", func(l locales.Locale) []demo {
		return []demo{{"chip", &demos.Chip{Locale: l}}, {"chip_states", &demos.ChipStates{Locale: l}}}
	}},
	{"composer", "conversation", "Composer", func(l locales.Locale) []demo {
		return []demo{{"writing", &demos.Writing{Locale: l}}, {"composers", &demos.Composers{Locale: l}}}
	}},
	{"transcript", "conversation", "Transcript", func(l locales.Locale) []demo {
		return []demo{{"transcript", &demos.Transcript{Locale: l}}, {"reading", &demos.Reading{Locale: l}}, {"host_request", &demos.HostRequest{Locale: l}}}
	}},
	{"plan-view", "conversation", "PlanView", func(l locales.Locale) []demo {
		return []demo{{"plan", &demos.Plan{Locale: l}}}
	}},
	{"question-form", "conversation", "QuestionForm", func(l locales.Locale) []demo {
		return []demo{{"question", &demos.Question{Locale: l}}}
	}},
	{"option-select", "conversation", "OptionSelect, UsageMeter", func(l locales.Locale) []demo {
		return []demo{{"options", &demos.Options{Locale: l}}}
	}},
	{"search", "conversation", "Search", func(l locales.Locale) []demo {
		return []demo{{"finder", &demos.Finder{Locale: l}}}
	}},
	{"change-list", "conversation", "ChangeList, DiffView", func(l locales.Locale) []demo {
		return []demo{{"changes", &demos.Changes{Locale: l}}, {"diffs", &demos.Diffs{Locale: l}}}
	}},
	{"duration-select", "duration", "Select", func(l locales.Locale) []demo {
		return []demo{{"durations", &demos.Durations{Locale: l}}, {"timed_chip", &demos.TimedChip{Locale: l}}}
	}},
	{"settings-row", "permission", "SettingsRow", func(l locales.Locale) []demo {
		return []demo{{"settings", &demos.Settings{Locale: l}}}
	}},
	{"session-list", "sessions", "List, AddProject", func(l locales.Locale) []demo {
		return []demo{{"projects", &demos.Projects{Locale: l}}}
	}},
	{"attention", "sessions", "Attention, NotifyRow", func(l locales.Locale) []demo {
		return []demo{{"needs", &demos.Needs{Locale: l}}}
	}},
	{"agent-select", "sessions", "AgentSelect", func(l locales.Locale) []demo {
		return []demo{{"agents", &demos.Agents{Locale: l}}}
	}},
	{"allowed-hosts", "sessions", "AllowedHosts", func(l locales.Locale) []demo {
		return []demo{{"hosts", &demos.Hosts{Locale: l}}}
	}},
	{"prompt", "consent", "Prompt", func(l locales.Locale) []demo {
		return []demo{{"prompt", &demos.Prompt{Locale: l}}}
	}},
	{"plugins", "consent", "Grants, Panel, MCPSecret", func(l locales.Locale) []demo {
		return []demo{{"grants", &demos.Grants{Locale: l}}, {"panel", &demos.Panel{Locale: l}}, {"secret", &demos.Secret{Locale: l}}}
	}},
	{"audit-view", "consent", "AuditView", func(l locales.Locale) []demo {
		return []demo{{"audit", &demos.Audit{Locale: l}}}
	}},
}
