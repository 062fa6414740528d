import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Scanner;
import weka.classifiers.trees.J48;
import weka.core.Instances;

/**
 * Runs Weka on many tables in one Java process. Each line of input holds, between tabs, a table's path, its
 * cases' path and J48's options. The output is the tree, a line of answers for each case, and a form feed.
 */
public class RunJ48 {
    static Instances read(String path) throws Exception {
        try (var reader = Files.newBufferedReader(Path.of(path))) {
            var table = new Instances(reader);
            table.setClassIndex(table.numAttributes() - 1);
            return table;
        }
    }

    public static void main(String[] arguments) throws Exception {
        var out = new StringBuilder();
        for (var input = new Scanner(System.in); input.hasNextLine(); ) {
            String[] job = input.nextLine().split("\t");
            var tree = new J48();
            tree.setOptions(Arrays.copyOfRange(job, 2, job.length));
            tree.buildClassifier(read(job[0]));
            out.append(tree).append("Answers\n");
            var cases = read(job[1]);
            for (int i = 0; i < cases.numInstances(); i++) {
                out.append(tree.classifyInstance(cases.instance(i)));
                for (double p : tree.distributionForInstance(cases.instance(i))) out.append(" ").append(p);
                out.append("\n");
            }
            out.append("\f");
        }
        System.out.print(out);
    }
}
