{% macro sentence(side, hotkey) %}
  <View className="part">
    <Header value="{{ side | capitalize }}"/>
    <View className="sentence"><Text name="{{ side }}" value="${{ side }}" granularity="word"/></View>
    {% if design.task == "label" %}
    <Labels name="{{ side }}_spans" toName="{{ side }}">
      <Label value="relevant" background="#3b82f6" hotkey="{{ hotkey }}"/>
    </Labels>
    {% endif %}
  </View>
{% endmacro %}
<View style="padding-left: 48px">{# room for the name on an arrow #}

  <!-- belie {{ mark }} -->
  <Style>
    .part { margin-bottom: 12px; }
    .part :is(h3, h4) { margin: 0 !important; font-size: 15px !important; opacity: 0.7; }
    .sentence .lsf-htx-richtext { font-size: 20px; line-height: {{ 2.4 if design.task == "label" else 1.5 }}; }
    .picture:has(img[src="{{ no_picture }}"]) { display: none; }
  </Style>
  {% if pictures %}
  <View className="picture"><Image name="picture" value="$picture" maxWidth="420px" maxHeight="220px" zoom="false" zoomControl="false"/></View>
  {% endif %}
  {{ sentence("premise", "p") }}
  {% if design.task == "complete" %}
  <View className="part">
    <Header value="$goal"/>
    <View className="sentence"><Text name="opening" value="$opening" selectionEnabled="false"/></View>
    <TextArea name="ending" toName="premise" rows="2" maxSubmissions="1" editable="true" showSubmitButton="false"
              required="true" requiredMessage="Write the rest of the sentence, or skip it."/>
  </View>
  {% else %}
  {{ sentence("hypothesis", "h") }}
  {% endif %}

  {% if design.task == "label" %}
  <Relations choice="single">
    {% for relation, label in fitting_label.items() %}
    <Relation value="{{ relation }}" background="{{ colours[label] }}"/>
    {% endfor %}
  </Relations>
  <View className="part">
    <Header value="Given the premise, the hypothesis is"/>
    <Choices name="label" toName="hypothesis" choice="single-radio" showInline="true"
             required="true" requiredMessage="Choose a label.">
      {% for name in colours | list + [bad_translation] %}
      <Choice value="{{ name }}" hotkey="{{ loop.index }}"/>
      {% endfor %}
    </Choices>
  </View>
  {% if design.both_directions %}
  <View className="part" visibleWhen="choice-selected" whenTagName="label" whenChoiceValue="{{ colours | join(',') }}">
    <Header value="Now the other way round: given the hypothesis, the premise is"/>
    <Choices name="backward" toName="premise" choice="single-radio" showInline="true"
             required="true" requiredMessage="Choose a label for the other direction too.">
      {% for name in colours %}
      <Choice value="{{ name }}" hotkey="{{ loop.index + 4 }}"/>
      {% endfor %}
    </Choices>
  </View>
  {% endif %}
  {% elif design.task == "plausibility" %}
  <View className="part">
    <Header value="Given the premise, the hypothesis is"/>
    <Choices name="rating" toName="hypothesis" choice="single-radio" required="true" requiredMessage="Choose a rating.">
      {% for name in grades | reverse %}
      <Choice value="{{ name }}" hotkey="{{ loop.revindex0 }}"/>
      {% endfor %}
    </Choices>
  </View>
  {% endif %}

  {% if originals %}
  <Collapse>
    <Panel value="Original texts">
      <Text name="original_premise" value="$original_premise" selectionEnabled="false"/>
      <Text name="original_hypothesis" value="$original_hypothesis" selectionEnabled="false"/>
    </Panel>
  </Collapse>
  {% endif %}
</View>
