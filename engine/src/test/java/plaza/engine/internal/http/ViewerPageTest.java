package plaza.engine.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ViewerPageTest {
    private static final Pattern DECLARATION =
            Pattern.compile("(?m)^(?:export )?(?:async )?(?:const|let|class|function\\*?) (\\w+)");

    @Test
    void noTwoModulesOfThePageDeclareTheSameName() {
        assertThat(DECLARATION.matcher(ViewerPage.html()).results().map(match -> match.group(1)))
                .contains("Client", "Picture")
                .doesNotHaveDuplicates();
    }
}
