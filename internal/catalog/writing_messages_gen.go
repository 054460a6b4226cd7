// Code generated from locales/writing/*.toml by locales/generate. DO NOT EDIT.

package catalog

import "github.com/interlock/interlock/locales"

var writingMessages = locales.Catalog{
	"en": {
		"image.encoding":            "The image is not in base64.",
		"op.agent.promptWithImages": "Send a session's agent a message with images.",
		"op.agent.stopAndTakeBack":  "Stop a session's agent, and take back the queued messages.",
		"op.agent.takeBack":         "Take back a queued message.",
		"op.image.add":              "Add an image to a draft.",
		"op.image.discard":          "Discard an image that was not sent.",
		"op.image.get":              "Read one of a session's images.",
		"op.session.findDeleted":    "Say which sessions have been deleted.",
		"op.session.getHistory":     "List the messages that you have sent in a session.",
		"op.workspace.findFiles":    "Find files in a session's project by name.",
	},
	"zh": {
		"image.encoding":            "图片不是 base64 编码。",
		"op.agent.promptWithImages": "向会话的智能体发送带图片的消息。",
		"op.agent.stopAndTakeBack":  "停止会话的智能体，并取回排队中的消息。",
		"op.agent.takeBack":         "取回一条排队中的消息。",
		"op.image.add":              "向草稿添加一张图片。",
		"op.image.discard":          "丢弃一张未发送的图片。",
		"op.image.get":              "读取会话中的一张图片。",
		"op.session.findDeleted":    "查询哪些会话已被删除。",
		"op.session.getHistory":     "列出你在会话中发送过的消息。",
		"op.workspace.findFiles":    "按名称查找会话所在项目中的文件。",
	},
}
