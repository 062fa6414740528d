import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Scanner;
import weka.classifiers.trees.J48;
import weka.core.Instances;

/**
 * Loads an ARFF file. Then, for each line of input, builds J48's tree and prints its leaves and the processor
 * time in ms. Only this thread is timed, so garbage collection and compiling cost Weka nothing.
 */
public class TimeJ48 {
    public static void main(String[] arguments) throws Exception {
        var table = new Instances(Files.newBufferedReader(Path.of(arguments[0])));
        table.setClassIndex(table.numAttributes() - 1);
        var clock = ManagementFactory.getThreadMXBean();
        for (var input = new Scanner(System.in); input.hasNextLine(); input.nextLine()) {
            var tree = new J48();
            long start = clock.getCurrentThreadCpuTime();
            tree.buildClassifier(table);
            double ms = (clock.getCurrentThreadCpuTime() - start) / 1e6;
            System.out.println((int) tree.measureNumLeaves() + " " + ms);
        }
    }
}
