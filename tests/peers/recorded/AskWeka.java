// Takes a classifier's name, a training file and a test file, any number of times over.
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.converters.ConverterUtils.DataSource;

public class AskWeka {
    static Instances read(String path) throws Exception {
        Instances data = DataSource.read(path);
        data.setClassIndex(data.numAttributes() - 1);
        return data;
    }

    public static void main(String[] arguments) throws Exception {
        System.out.println("Weka " + weka.core.Version.VERSION);
        for (int i = 0; i < arguments.length; i += 3) {
            Class<?> kind = Class.forName("weka.classifiers.bayes." + arguments[i]);
            Classifier model = (AbstractClassifier) kind.getConstructor().newInstance();
            model.buildClassifier(read(arguments[i + 1]));
            for (Instance query : read(arguments[i + 2])) {
                for (double p : model.distributionForInstance(query)) System.out.print(p + " ");
                System.out.println();
            }
        }
    }
}
