import java.io.*;
import java.util.*;
import java.util.stream.*;

/**
 * Does what most small programs do, and then runs javac with its arguments, so that the classes that both need can be
 * listed and stored ready to load.
 */
public class WarmUp {
  public static void main(String[] args) throws IOException {
    Scanner scanner = new Scanner(new ByteArrayInputStream("1 2.5 three\nfour\n".getBytes()));
    List<Integer> numbers = new ArrayList<>(Arrays.asList(scanner.nextInt(), new Random().nextInt(2)));
    double real = Double.parseDouble(scanner.next());
    Map<String, Integer> counts = new TreeMap<>();
    while (scanner.hasNextLine()) counts.merge(scanner.nextLine().trim(), 1, Integer::sum);
    StringTokenizer words = new StringTokenizer(new BufferedReader(new StringReader("a b")).readLine());
    numbers.sort(Comparator.comparing(number -> -number));
    String joined = numbers.stream().map(String::valueOf).collect(Collectors.joining(" "));
    int[] array = IntStream.range(0, 3).map(number -> -number).filter(number -> number < 0).toArray();
    Arrays.sort(array);
    long total = Arrays.stream(array).distinct().count() + Arrays.stream(array).boxed().mapToInt(each -> each).sum();
    PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
    out.printf("%d %.2f %s %s %s%n", joined.split("\\s+").length, real, words.nextToken(), counts, real + total);
    out.flush();
    System.exit(com.sun.tools.javac.Main.compile(args));
  }
}
