for step in 1 2 3; do
  printf 'step %d\n#..\n.#.\n' "$step"
  sleep 0.1
done
