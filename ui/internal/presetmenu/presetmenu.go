// Package presetmenu draws presets as a Menu, for the chip and the Settings row.
package presetmenu

import (
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/primitives"
)

// Fill gives menu the presets as its items, shows current on its button, and
// returns it.
func Fill(menu *primitives.Menu, presets preset.List, current preset.Name, lang string) *primitives.Menu {
	menu.Value = string(current)
	menu.Label = presets.LabelIn(current, lang)
	menu.Danger = presets.Gated(current)
	menu.Icon = icon.ForPreset(current, menu.Danger).UI()
	for _, p := range presets {
		menu.Items = append(menu.Items, primitives.MenuItem{
			Value:  string(p.Name),
			Label:  presets.LabelIn(p.Name, lang),
			Detail: p.Description.In(lang),
			Icon:   icon.ForPreset(p.Name, p.Gated()).UI(),
			Danger: p.Gated(),
		})
	}
	return menu
}
