import java.util.PriorityQueue;

/** A contestant's solution. */
public class Maze {
    public static void main(String[] flags) throws Exception {
        String[] words = new String(System.in.readAllBytes()).split("\\s+", 3);
        String text = words[2].replace("\n", "");
        char[] grid = text.toCharArray();
        int cols = Integer.parseInt(words[1]), start = text.indexOf('S') * 16;
        int[] came = new int[grid.length * 16];
        came[start] = start;
        PriorityQueue<Long> waiting = new PriorityQueue<>();
        for (Long entry = (long) start; entry != null; entry = waiting.poll()) {
            int state = entry.intValue();
            long cost = entry >> 32;
            if (grid[state / 16] == 'E') {
                StringBuilder answer = new StringBuilder().append(cost);
                if (flags.length > 0) {
                    while ((state = came[state]) != start) grid[state / 16] = '*';
                    for (int first = 0; first < grid.length; first += cols) answer.append('\n').append(grid, first, cols);
                }
                System.out.println(answer);
                return;
            }
            for (int step : new int[] {-cols, -1, cols, 1}) {
                int cell = state / 16 + step, door = "ABCD".indexOf(grid[cell]), key = "abcd".indexOf(grid[cell]);
                int next = cell * 16 | state % 16 | (key < 0 ? 0 : 1 << key);
                if (grid[cell] == '#' || door >= 0 && (state >> door & 1) == 0 || came[next] != 0) continue;
                came[next] = state;
                waiting.add(cost + (grid[cell] == '~' ? 3 : 1) << 32 | next);
            }
        }
        System.out.println(-1);
    }
}
