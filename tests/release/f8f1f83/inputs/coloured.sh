for colour in 31 32 '38;5;208'; do
  printf '\033[H\033[%sm%s\033[m\t|\n' "$colour" "$colour"
  sleep 0.1
done
