// Code generated from locales/*.toml by locales/generate. DO NOT EDIT.

package store

import "github.com/interlock/interlock/locales"

var messages = locales.Catalog{
	"en": {
		"entry.damaged":        "This entry is damaged on disk, and cannot be shown.",
		"session.adopted":      "An earlier release did not record where this session worked. From here on its folder is {{.Folder}}, and its agent is {{.Agent}}.",
		"session.adoptedEmpty": "An earlier release did not record where this session worked. Its folder is now {{.Folder}}. Its agent is {{.Agent}}, unless you pick another before the first message.",
		"session.salvaged":     "This transcript was salvaged from a damaged store. The session’s title, folder and agent were lost, so it runs nothing.",
	},
	"zh": {
		"entry.damaged":        "这条记录在磁盘上已损坏，无法显示。",
		"session.adopted":      "早期版本没有记录此会话在哪里工作。从这里起，它的文件夹是 {{.Folder}}，智能体是 {{.Agent}}。",
		"session.adoptedEmpty": "早期版本没有记录此会话在哪里工作。它的文件夹现在是 {{.Folder}}。除非你在发送第一条消息前另选，它的智能体是 {{.Agent}}。",
		"session.salvaged":     "这份记录是从损坏的存储中抢救出来的。会话的标题、文件夹和智能体已丢失，因此它不会运行任何内容。",
	},
}
