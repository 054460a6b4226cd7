# The least of an ACP agent. It answers each prompt with the updates in the file $1,
# one each $2 seconds.
while read -r request; do
	id=$(printf %s "$request" | sed -n 's/.*"id":\([0-9]*\).*/\1/p')
	case $request in
	*'"initialize"'*) result='{"protocolVersion":1}' ;;
	*'"session/new"'*) result='{"sessionId":"s"}' ;;
	*'"session/prompt"'*)
		while read -r update; do
			printf '{"jsonrpc":"2.0","method":"session/update","params":{"sessionId":"s","update":%s}}\n' "$update"
			sleep "$2"
		done <"$1"
		result='{"stopReason":"end_turn"}'
		;;
	*) continue ;;
	esac
	printf '{"jsonrpc":"2.0","id":%s,"result":%s}\n' "$id" "$result"
done
