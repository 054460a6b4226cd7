// Code generated from locales/*.toml by locales/generate. DO NOT EDIT.

package preset

import "github.com/interlock/interlock/locales"

var messages = locales.Catalog{
	"en": {
		"duration.invalid":      "That is not a duration. Use s, m and h, as in 90s, 15m or 1h30m, or write turn.",
		"duration.range":        "A duration must be at least 1 second, and at most {{.Max}} hours.",
		"duration.refused":      "{{.Preset}} takes no duration: it stays until it is changed.",
		"duration.thisTurn":     "This turn",
		"duration.unit.h":       "{{.Count}} hours",
		"duration.unit.h#one":   "{{.Count}} hour",
		"duration.unit.m":       "{{.Count}} minutes",
		"duration.unit.m#one":   "{{.Count}} minute",
		"duration.unit.s":       "{{.Count}} seconds",
		"duration.unit.s#one":   "{{.Count}} second",
		"duration.untilChanged": "Until changed",
		"preset.fullAccess":     "The agent can do anything on this computer, without asking.",
		"preset.readOnly":       "The agent can read. Anything else is blocked, or you are asked.",
		"preset.workspaceWrite": "The agent can also change files in the workspace, including code that you later run.",
	},
	"zh": {
		"duration.invalid":      "这不是有效的时长。请使用 s、m 和 h，例如 90s、15m 或 1h30m，或者写 turn。",
		"duration.range":        "时长最短为 1 秒，最长为 {{.Max}} 小时。",
		"duration.refused":      "{{.Preset}} 不能设置时长，它会一直生效到被更改为止。",
		"duration.thisTurn":     "本轮",
		"duration.unit.h":       "{{.Count}} 小时",
		"duration.unit.m":       "{{.Count}} 分钟",
		"duration.unit.s":       "{{.Count}} 秒",
		"duration.untilChanged": "直到更改",
		"preset.fullAccess":     "智能体可以在这台电脑上做任何事，不再询问。",
		"preset.readOnly":       "智能体只能读取，其他操作会被拦截或先询问你。",
		"preset.workspaceWrite": "智能体还可以修改工作区内的文件，包括你之后会运行的代码。",
	},
}
