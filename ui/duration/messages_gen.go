// Code generated from locales/*.toml by locales/generate. DO NOT EDIT.

package duration

import "github.com/interlock/interlock/locales"

var messages = locales.Catalog{
	"en": {
		"duration.hint": "“This turn” is the one that is running, or else the next. A turn that began in the sandbox stays there. At the end, the session returns to the preset that it had before.",
		"duration.name": "Duration",
	},
	"zh": {
		"duration.hint": "“本轮”指正在运行的这一轮；如果没有，则指下一轮。在沙箱中开始的一轮仍留在沙箱中。结束后，会话恢复为之前的权限预设。",
		"duration.name": "时长",
	},
}
