package icon

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/preset"
)

// Icon is the data of one SVG path.
type Icon string

const (
	circle = "M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 1 0 0-12.5"
	shield = "M8 1.75l5.25 2v4c0 3-2.1 5.3-5.25 6.5C4.85 13.05 2.75 10.75 2.75 7.75v-4z"
)

// The icons, by what they show.
const (
	ArrowDown Icon = "M8 3v10M3.5 8.5L8 13l4.5-4.5"
	ArrowUp   Icon = "M8 13V3M3.5 7.5L8 3l4.5 4.5"
	Check     Icon = "M3 8.5l3.5 3.5L13 4.5"
	Chevron   Icon = "M4.5 6.5L8 10l3.5-3.5"
	Circle    Icon = circle
	Copy      Icon = "M5.75 5.75h8v8h-8zM10.25 3.5V2.25h-8v8H3.5"
	Cross     Icon = "M4 4l8 8M12 4l-8 8"
	Download  Icon = "M8 2v8.5M4.5 7L8 10.5 11.5 7M2.5 13.5h11"
	Eye       Icon = "M1.5 8C3 5 5.2 3.5 8 3.5S13 5 14.5 8C13 11 10.8 12.5 8 12.5S3 11 1.5 8zM8 6a2 2 0 1 0 0 4a2 2 0 1 0 0-4"
	File      Icon = "M3.5 1.75h5.25l3.75 3.75v8.75h-9zM8.5 2v3.75h3.75"
	Folder    Icon = "M1.75 3.25h4l1.5 1.75h7v7.75H1.75z"
	Image     Icon = "M2 2.75h12v10.5H2zM2 11l3.5-3.5 3 3 2-2L14 12M10.5 5.5v.1"
	Info      Icon = circle + "M8 7.5V11M8 5v.1"
	Links     Icon = "M7.3 10.3h1a2 2 0 0 0 2-2V4.5a2 2 0 0 0-2-2H4.5a2 2 0 0 0-2 2v3.8a2 2 0 0 0 1.2 1.8M8.7 5.7h-1a2 2 0 0 0-2 2v3.8a2 2 0 0 0 2 2h3.8a2 2 0 0 0 2-2V7.7a2 2 0 0 0-1.2-1.8"
	Menu      Icon = "M2.5 4h11M2.5 8h11M2.5 12h11"
	More      Icon = "M3 7.4a.6.6 0 1 0 0 1.2a.6.6 0 1 0 0-1.2M8 7.4a.6.6 0 1 0 0 1.2a.6.6 0 1 0 0-1.2M13 7.4a.6.6 0 1 0 0 1.2a.6.6 0 1 0 0-1.2"
	Pencil    Icon = "M2.5 13.5l.7-3L11 2.7 13.3 5l-7.8 7.8zM9.5 4.2l2.3 2.3"
	Plug      Icon = "M6 1.75V5M10 1.75V5M4 5h8v2.5a4 4 0 0 1-8 0zM8 11.5v2.75"
	Plus      Icon = "M8 3v10M3 8h10"
	Problem   Icon = circle + "M8 5v3.5M8 11v.1"
	Question  Icon = circle + "M6.2 6.4a1.8 1.8 0 1 1 2.6 1.6c-.5.3-.8.6-.8 1.1M8 11.2v.1"
	Search    Icon = "M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 1 0 0-9M10.3 10.3l3.2 3.2"
	Shield    Icon = shield
	Sliders   Icon = "M2 4.5h7M12 4.5h2M2 11.5h2M7 11.5h7M10.5 3a1.5 1.5 0 1 0 0 3a1.5 1.5 0 1 0 0-3M5.5 10a1.5 1.5 0 1 0 0 3a1.5 1.5 0 1 0 0-3"
	Spinner   Icon = "M8 2a6 6 0 1 0 6 6"
	Stop      Icon = "M4 4h8v8H4z"
	Terminal  Icon = "M3 4.5L6.5 8 3 11.5M8.5 11.5H13"
	Trash     Icon = "M2.5 4h11M6 4V2.25h4V4M4 4l.6 9.75h6.8L12 4"
	Undo      Icon = "M5.5 2.5l-3 3 3 3M2.5 5.5h7a4 4 0 0 1 0 8H6"
	Warning   Icon = "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1"
)

// UI returns the icon as decoration, hidden from screen readers.
func (i Icon) UI() app.UI {
	class := "il-icon"
	if i == Spinner {
		class += " il-spin"
	}
	return app.Raw(`<svg class="` + class + `" viewBox="0 0 16 16" aria-hidden="true"><path d="` + string(i) + `"/></svg>`)
}

// ForPreset returns a preset's icon, so that danger never rests on colour alone.
func ForPreset(name preset.Name, gated bool) Icon {
	switch {
	case gated:
		return Warning
	case name == preset.ReadOnly:
		return Eye
	case name == preset.WorkspaceWrite:
		return Folder
	}
	return Shield
}
